import type { Binding, Exchange } from '../../scenario/model.ts';
import type { Table } from '../../scenario/table.ts';
import type { Hits } from '../hits.ts';

export interface Matcher {
  /** Adds the position of each binding that takes the message. Adding one twice does no harm. */
  match(routingKey: string, headers: Table, hits: Hits): void;
}

export interface ExchangeType {
  readonly name: string;
  /** What a binding to an exchange of this type holds. */
  readonly bindsBy: 'key' | 'pattern' | 'headers' | 'weight' | 'nothing';
  /** Completes "a topic exchange ...". */
  readonly rule: string;
  /** Set when one decision covers the routing key and its CC and BCC keys together. */
  readonly joinsKeys?: true;
  matcher(bindings: readonly Binding[], exchange: Exchange): Matcher;
}
