import { Document, visit } from 'yaml';
import { escapeInvisible } from './quote.ts';

const PLAIN = /^[A-Za-z/$][\w./-]*$/;
/** Kubernetes reads YAML 1.1, where these words are booleans. */
const OLD_BOOLEAN = /^(y|n|yes|no|on|off)$/i;

/** One YAML document in which every string reads back as the same string, under YAML 1.1 and 1.2. */
export function toYaml(value: object): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'string' && (!PLAIN.test(node.value) || OLD_BOOLEAN.test(node.value)))
        node.type = 'QUOTE_DOUBLE';
    },
  });
  return escapeInvisible(document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }));
}
