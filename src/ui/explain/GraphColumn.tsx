import { memo, type ReactElement } from 'react';
import type { Node } from '../../linker/explanation.ts';
import { percent } from '../../text/wording.ts';
import { classNames } from '../components/class-names.ts';
import { decideMention } from '../state/decisions.ts';
import { titleOf } from '../state/mention-state.ts';
import { hovering, selectMention } from '../state/navigation.ts';
import { useWorkbench } from '../state/store.ts';
import { clip, radiusOf } from './drawing.ts';
import { COLUMN, type GraphNode, HEADER, placeOf, ROW } from './graph-layout.ts';
import type { ShownMention } from './run.ts';
import { Shape } from './Shape.tsx';

const LARGEST = 15;
/** A circle of this radius has room for its figure. */
const ROOMY = 12.5;

interface Props {
  mention: ShownMention;
  nodes: GraphNode[];
  selected: boolean;
  onPoint(node: Node | undefined): void;
}

export const GraphColumn = memo(function GraphColumn({
  mention,
  nodes,
  selected,
  onPoint,
}: Props): ReactElement {
  const hovered = useWorkbench(({ hoveredId }) => hoveredId === mention.id);
  const { x } = placeOf(nodes[0]);
  const decide = ({ entity, decided }: GraphNode): void => {
    selectMention(mention.id);
    if (!decided) decideMention(mention.id, entity);
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements lint/a11y/noInteractiveElementToNoninteractiveRole: SVG has no fieldset.
    <g
      role="group"
      aria-label={mention.surface}
      aria-current={selected}
      className={hovered ? 'column hovered' : 'column'}
      {...hovering(mention.id)}
    >
      <Shape onPress={() => selectMention(mention.id)} tabIndex={-1} className="heading">
        <rect className="target" x={x - COLUMN / 2} width={COLUMN} height={HEADER - 4} />
        <text className="surface" x={x} y={22}>
          {clip(mention.surface, 19)}
        </text>
      </Shape>
      {nodes.map((node) => (
        <Shape
          key={node.slot}
          onPress={() => decide(node)}
          tabIndex={selected && node.chosen ? 0 : -1}
          aria-label={labelOf(node)}
          className={classNames({ node: true, chosen: node.chosen, decided: node.decided })}
          data-node={`${node.mention} ${node.slot}`}
          data-title={titleOf(node.entity)}
          data-probability={node.probability}
          transform={`translate(${x} ${placeOf(node).y})`}
          onPointerEnter={() => onPoint(node)}
          onPointerLeave={() => onPoint(undefined)}
          onFocus={() => onPoint(node)}
          onBlur={() => onPoint(undefined)}
        >
          <rect className="target" x={-COLUMN / 2 + 6} y={-15} width={COLUMN - 12} height={ROW} rx={6} />
          <Mark node={node} mention={mention} />
        </Shape>
      ))}
    </g>
  );
});

function labelOf({ entity, probability, chosen, decided }: GraphNode): string {
  const parts = [titleOf(entity), percent(probability), chosen && 'chosen', decided && 'your decision'];
  return parts.filter(Boolean).join(', ');
}

function Mark({ node, mention }: { node: GraphNode; mention: ShownMention }): ReactElement {
  const { fixed: certain, candidates } = mention;
  const radius = radiusOf(node.probability, LARGEST);
  const isInside = radius >= ROOMY && !certain;
  return (
    <>
      <circle r={radius} strokeDasharray={node.entity ? undefined : '2 2'} />
      {node.decided && <path className="tick" d={`M${-radius - 16} 0l3.5 3.5l6.5 -7.5`} />}
      {(node.chosen || node.probability >= 0.05) && (
        <text className={isInside ? 'share' : 'figure'} x={isInside ? 0 : radius + 5} y={3.5}>
          {certain ?? percent(node.probability)}
        </text>
      )}
      <text className="label" y={Math.max(radius, 5) + 12}>
        {clip(titleOf(node.entity), node.chosen ? 28 : 29, candidates)}
      </text>
    </>
  );
}
