import type { QueueSeries } from '../../../src-core/simulation/panels/index.ts';
import type { Line } from './Chart.tsx';

export const depthLines = ({ ready, unacked }: QueueSeries): Line[] => [
  { label: 'ready', values: ready, colour: 'text-info', filled: true },
  { label: 'unacked', values: unacked, colour: 'text-exchange', dashes: '5 3' },
];

export const rateLines = ({ arrived, delivered, acked, dropped }: QueueSeries): Line[] => [
  { label: 'arrived', values: arrived, colour: 'text-info' },
  { label: 'delivered', values: delivered, colour: 'text-exchange', dashes: '5 3' },
  { label: 'acked', values: acked, colour: 'text-match', dashes: '9 2' },
  { label: 'dead or lost', values: dropped, colour: 'text-miss', dashes: '2 2' },
];
