export { layOutLesson } from '../../../src-core/lessons/lay-out-lesson.ts';
