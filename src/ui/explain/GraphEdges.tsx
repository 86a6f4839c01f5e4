import { memo, type ReactElement } from 'react';
import type { Edge, Node } from '../../linker/explanation.ts';
import { sameNode } from './drawing.ts';
import { type Layout, pathOf } from './graph-layout.ts';

/** More edges than this are a blur, and slow to draw. The weakest of the plain ones go. */
const MOST_EDGES = 900;
/** From the back to the front. */
const LAYERS = ['plain', 'near', 'chosen', 'active'] as const;

interface Props {
  layout: Layout;
  /** The columns that are drawn; `last` is exclusive. */
  first: number;
  last: number;
  threshold: number;
  selected: number;
  active?: Node;
}

export const GraphEdges = memo(function GraphEdges(props: Props): ReactElement {
  const { columns, edges } = props.layout;
  const { first, last, threshold, selected, active } = props;
  const isSelected = ({ from, to }: Edge): boolean => from.mention === selected || to.mention === selected;
  const layerOf = (edge: Edge): number => {
    const { from, to } = edge;
    if (sameNode(active, from) || sameNode(active, to)) return 3;
    if (columns[from.mention][from.slot].chosen && columns[to.mention][to.slot].chosen) return 2;
    return Number(isSelected(edge));
  };
  // An edge fades with the chance that both its ends are right.
  const opacityOf = (edge: Edge, layer: number): number => {
    const { from, to } = edge;
    const both = columns[from.mention][from.slot].probability * columns[to.mention][to.slot].probability;
    if (layer === 3) return 1;
    return isSelected(edge) ? 0.16 + 0.6 * Math.sqrt(both) : 0.05 + 0.3 * Math.sqrt(both);
  };
  const drawn = edges
    .filter(({ from, to }) => from.mention >= first && to.mention < last)
    .filter(({ relatedness }) => relatedness >= threshold)
    .map((edge) => ({ edge, layer: layerOf(edge) }))
    .sort((a, b) => a.layer - b.layer || a.edge.relatedness - b.edge.relatedness)
    .slice(-MOST_EDGES);
  return (
    <g className={active ? 'edges dimmed' : 'edges'}>
      {drawn.map(({ edge, layer }) => (
        <path
          key={`${edge.from.mention} ${edge.from.slot} ${edge.to.mention} ${edge.to.slot}`}
          className={LAYERS[layer]}
          d={pathOf(edge)}
          strokeWidth={
            0.4 +
            Math.min(1, edge.relatedness) * (layer === 3 || (layer === 2 && isSelected(edge)) ? 2.4 : 1.2)
          }
          strokeOpacity={opacityOf(edge, layer)}
          data-relatedness={edge.relatedness}
        />
      ))}
    </g>
  );
});
