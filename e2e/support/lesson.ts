import type { Page } from '@playwright/test';
import { expect, type App } from './app.ts';

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const REST_SECONDS = 0.2;

export const lessonOf = ({ page }: App) => page.getByRole('region', { name: 'Lesson', exact: true });

export async function openLesson(app: App, title: string) {
  await app.button('Lessons').click();
  await app.page.getByRole('dialog').getByRole('button', { name: title }).click();
  await expect(lessonOf(app).getByRole('heading', { name: title, level: 2 })).toBeVisible();
}

export async function expectStep(app: App, title: string) {
  await expect(lessonOf(app).getByRole('heading', { name: title, level: 3 })).toBeVisible();
}

/** Moves one finger across the screen, and rests it before lifting: a tap that follows a fling only stops the fling. */
export async function swipe(page: Page, from: { x: number; y: number }, to: { x: number; y: number }) {
  const session = await page.context().newCDPSession(page);
  const at = (share: number) => [{ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }];
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
  for (let part = 1; part <= 8; part++)
    await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(part / 8) });
  const timestamp = Date.now() / 1000 + REST_SECONDS;
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp });
  await session.detach();
}
