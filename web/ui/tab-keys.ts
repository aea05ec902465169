import type { KeyboardEvent } from 'react';

/** For a tab list: the arrows, Home and End choose another tab. */
export function moveBetweenTabs({ key, target, currentTarget }: KeyboardEvent): void {
  const tabs = [...currentTarget.querySelectorAll<HTMLElement>('[role=tab]')];
  const at = tabs.indexOf(target as HTMLElement);
  const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[key];
  if (to === undefined) return;
  tabs.at(to)!.click();
  tabs.at(to)!.focus();
}
