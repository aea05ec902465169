import { analysisLane, fileLane } from '../worker/lanes.ts';

export const course = fileLane.service<typeof import('../worker/services/course.ts')>('course');
export const lessonLayout = fileLane.service<typeof import('../worker/services/lesson-layout.ts')>('lesson-layout');
export const routingCost = fileLane.service<typeof import('../worker/services/routing-cost.ts')>('routing-cost');
export const judging = analysisLane.service<typeof import('../worker/services/judging.ts')>('judging');

// For `useQuery`, which asks again whenever it is given another function.
export const askContents: typeof course.contents = () => course.contents();
export const askGallery: typeof course.gallery = () => course.gallery();
