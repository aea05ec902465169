import { create } from 'zustand';

export const usePresenting = create<boolean>(() => false);

export const togglePresenting = (): void => usePresenting.setState((presenting) => !presenting, true);
