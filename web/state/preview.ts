import { create } from 'zustand';
import type { Preview } from '../worker/services/routing.ts';

/** Where the message in the publish bar would go. */
export const usePreview = create<{ preview: Preview | undefined }>(() => ({ preview: undefined }));
