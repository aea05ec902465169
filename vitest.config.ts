import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src-core,web,cli}/**/*.test.ts'],
    setupFiles: ['src-core/testing/seed.ts'],
    testTimeout: 60_000,
  },
});
