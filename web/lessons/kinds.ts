import { BookOpen, CircleHelp, Wrench } from 'lucide-react';

export const KINDS = {
  read: { name: 'Read', icon: BookOpen, about: 'Text to read, with a message to try.' },
  predict: { name: 'Predict', icon: CircleHelp, about: 'The learner says where a message goes, then watches.' },
  build: { name: 'Build', icon: Wrench, about: 'The learner changes the canvas until your checks pass.' },
} as const;
