import { ViewportPortal } from '@xyflow/react';
import clsx from 'clsx';
import { useMemo, type CSSProperties, type ReactNode } from 'react';
import type { GraphEdge } from '../../src-core/graph/graph.ts';
import { bounds, grow, overlap } from '../../src-core/layout/boxes.ts';
import type { Box, Route } from '../../src-core/layout/route.ts';
import { plainRoutes } from '../../src-core/layout/routes.ts';
import { labelSize } from '../../src-core/layout/sizes.ts';
import type { Host, NodeId, Point } from '../../src-core/scenario/model.ts';
import { useDrawing } from '../canvas/drawing.ts';
import { boxOf, usePicture } from '../canvas/picture.ts';
import type { ShownDiff } from '../worker/services/compare.ts';
import { CHANGE_COLOURS, ChangeMark } from './ChangeMark.tsx';
import { placeGhosts } from './ghosts.ts';

/** How far round the picture a ghost is still drawn. */
const MARGIN = 800;

const placed = ({ x, y, width, height }: Box): CSSProperties => ({ width, height, translate: `${x}px ${y}px` });
const centred = ({ x, y }: Point): CSSProperties => ({ translate: `calc(${x}px - 50%) calc(${y}px - 50%)` });
const midway = ({ points }: Route): Point => {
  const [a, b] = [points[(points.length - 1) >> 1]!, points[points.length >> 1]!];
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
};

/** Just before an edge's labels, or halfway along one that has none. */
function markSpot(edge: GraphEdge, route: Route): Point {
  const { width } = labelSize(edge);
  return width > 0 ? { x: route.label.x - width / 2 - 8, y: route.label.y } : midway(route);
}

/** The list of changes says the same in words, so this is hidden from screen readers. */
export function DiffMarks({ diff, before }: { diff: ShownDiff; before: Host }): ReactNode {
  const drawing = useDrawing();
  const { nodes, edges, boxes, routes, isPartial } = usePicture();
  const allGhosts = useMemo(() => placeGhosts(diff, before, drawing), [diff, before, drawing]);
  const { marks, removedEdges } = diff;

  const drawn = new Map<NodeId, Box>(boxes);
  const area = grow(bounds(drawn.values()), MARGIN);
  const ghosts = allGhosts.filter(({ box }) => !isPartial || overlap(box, area));
  for (const { node, box } of ghosts) drawn.set(node.id, box);
  const entered = new Set(edges.map(({ to }) => to));
  const endOf = (id: NodeId): Box | undefined => drawn.get(id) ?? boxOf(id);
  const lost = removedEdges.filter(({ from, to }) => drawn.has(to) && endOf(from));
  const lostRoutes = plainRoutes(lost, (id) => endOf(id)!);
  const ghostEdges = lost.map((edge) => {
    const route = lostRoutes.get(edge.id)!;
    // The place before a node belongs to the labels of the edges that still enter it.
    const spot = entered.has(edge.to) || labelSize(edge).width === 0 ? midway(route) : route.label;
    return { edge, route, spot, labels: edge.labels.flatMap(({ text }) => text || []) };
  });
  const markedEdges = edges.flatMap((edge) => {
    const [change, route] = [marks.get(edge.id), routes.get(edge.id)];
    return change && route ? { edge, change, route } : [];
  });

  return (
    <ViewportPortal>
      <div aria-hidden className="pointer-events-none *:absolute *:top-0 *:left-0">
        <svg className="-z-3 overflow-visible fill-none *:stroke-current" width={1} height={1}>
          {markedEdges.map(({ edge, change, route }) => (
            <path key={edge.id} d={route.path} className={CHANGE_COLOURS[change]} strokeWidth={9} opacity={0.22} />
          ))}
          {ghostEdges.map(({ edge, route }) => (
            <path
              key={edge.id}
              d={route.path}
              className="text-miss"
              strokeWidth={1.5}
              strokeDasharray="6 5"
              opacity={0.7}
            />
          ))}
        </svg>
        {markedEdges.map(({ edge, change, route }) => (
          <ChangeMark key={edge.id} change={change} style={centred(markSpot(edge, route))} />
        ))}
        {ghostEdges.map(({ edge, spot, labels }) => (
          <div
            key={edge.id}
            data-change="removed"
            className="-z-1 flex w-max items-center gap-0.5"
            style={centred(spot)}
          >
            <ChangeMark change="removed" />
            {labels.length > 0 && (
              <s className="max-w-72 truncate rounded-md border border-dashed border-miss bg-canvas px-1.5 py-0.5 font-mono text-xs text-miss">
                {labels.join(', ')}
              </s>
            )}
          </div>
        ))}
        {nodes.map(({ id, kind }) => {
          const [change, box] = [marks.get(id), boxes.get(id)];
          return (
            change &&
            box && (
              <div
                key={id}
                data-change={change}
                className={clsx(
                  'z-1 border-2 border-current',
                  CHANGE_COLOURS[change],
                  kind === 'exchange' ? 'rounded-full' : 'rounded-xl',
                )}
                style={placed(grow(box, 4))}
              >
                <ChangeMark change={change} className={kind === 'exchange' ? '' : '-m-2'} />
              </div>
            )
          );
        })}
        {ghosts.map(({ node: { id, kind, name }, box }) => (
          <div
            key={id}
            data-change="removed"
            className={clsx(
              '-z-1 flex flex-col justify-center border-2 border-dashed border-miss/70 bg-canvas text-miss',
              kind === 'exchange' ? 'rounded-full px-6' : 'rounded-lg px-3',
            )}
            style={placed(box)}
          >
            <ChangeMark
              change="removed"
              className={kind === 'exchange' ? 'absolute -top-1 -left-1' : 'absolute -top-2 -left-2'}
            />
            <s className="truncate text-[14px] font-semibold">{name}</s>
            <span className="text-xs">removed {kind}</span>
          </div>
        ))}
      </div>
    </ViewportPortal>
  );
}
