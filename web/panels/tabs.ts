export const TABS = { why: 'Why', inspect: 'Inspect', events: 'Events', problems: 'Problems', tests: 'Tests' } as const;

export type TabName = keyof typeof TABS;
