import { create } from 'zustand';
import type { Preview } from '../worker/services/routing.ts';

/** Where the message in the publish bar would go. It is `concealed` while a learner is asked to predict that. */
export const usePreview = create<{ preview: Preview | undefined; concealed: boolean }>(() => ({
  preview: undefined,
  concealed: false,
}));
