import { type KeyboardEvent, type ReactElement, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Node } from '../../linker/explanation.ts';
import { MODEL_NAMES } from '../../linker/types.ts';
import { percent } from '../../text/wording.ts';
import { IconButton } from '../components/Button.tsx';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { toastError } from '../components/toast.ts';
import { useKeys } from '../state/keys.ts';
import { titleOf } from '../state/mention-state.ts';
import { MODEL_LABELS } from '../state/models.ts';
import { selectMention } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { edgesOf } from './drawing.ts';
import { exportPicture } from './export-picture.ts';
import { GraphColumn } from './GraphColumn.tsx';
import { GraphEdges } from './GraphEdges.tsx';
import { COLUMN, type GraphNode, HEADER, HEADROOM, type Layout, layoutOf, ROW } from './graph-layout.ts';
import { hueOf, ModelName } from './ModelName.tsx';
import { useRun, type ViewProps } from './run.ts';
import { useExplain } from './settings.ts';
import { useViewport } from './viewport.ts';

const ZOOM_STEP = 1.25;
/** Columns drawn beyond each side of the screen. */
const SPARE = 3;
/** Columns in a saved picture. Browsers cannot draw a PNG that is much wider. */
const MOST_SAVED = 40;
const ARROWS: Record<string, [columns: number, rows: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function GraphView({ run, selected, busy }: ViewProps & { busy: boolean }): ReactElement {
  const usual = useSettings((settings) => settings.model);
  const { model = usual, threshold, switches } = useExplain();
  const open = useRun({ switches, pins: {}, evidence: false, paused: busy }).run;
  const { ref, zoom, left, right, zoomBy, onPointerDown } = useViewport();
  const svg = useRef<SVGSVGElement>(null);
  const [pointed, setPointed] = useState<Node>();
  const [saving, setSaving] = useState(false);
  const layout = useMemo(() => layoutOf(run, model, open), [run, model, open]);
  const { columns } = layout;
  const active = pointed && columns[pointed.mention]?.[pointed.slot];
  const first = saving
    ? Math.max(0, Math.min(selected - MOST_SAVED / 2, columns.length - MOST_SAVED))
    : Math.max(0, Math.floor(left / COLUMN) - SPARE);
  const last = Math.min(columns.length, saving ? first + MOST_SAVED : Math.ceil(right / COLUMN) + SPARE);
  const width = columns.length * COLUMN;
  const height = HEADER + HEADROOM + ROW * Math.max(3, ...columns.map((nodes) => nodes.length));

  useKeys([
    { keys: ['+', '='], label: 'Zoom in', group: 'Explaining', run: () => zoomBy(ZOOM_STEP) },
    { keys: ['-'], label: 'Zoom out', group: 'Explaining', run: () => zoomBy(1 / ZOOM_STEP) },
  ]);

  // Zooming keeps its own centre.
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    const centre = (selected + 0.5) * COLUMN * zoom - box.clientWidth / 2;
    const away = Math.abs(centre - box.scrollLeft);
    // A column that is wholly in view stays under the pointer.
    if (away <= (box.clientWidth - COLUMN * zoom) / 2) return;
    const glides = away < box.clientWidth && !matchMedia('(prefers-reduced-motion)').matches;
    box.scrollTo({ left: centre, behavior: glides ? 'smooth' : 'instant' });
  }, [selected, run.mentions[0].id]);

  function onKeyDown(event: KeyboardEvent): void {
    const from = (event.target as SVGElement).dataset.node?.split(' ').map(Number);
    if (!from || !(event.key in ARROWS)) return;
    event.preventDefault();
    const nodes = columns[from[0] + ARROWS[event.key][0]];
    const to = nodes?.[Math.max(0, Math.min(nodes.length - 1, from[1] + ARROWS[event.key][1]))];
    if (!to) return;
    svg.current?.querySelector<SVGElement>(`[data-node="${to.mention} ${to.slot}"]`)?.focus();
    selectMention(run.mentions[to.mention].id);
  }

  function save(kind: 'svg' | 'png'): void {
    flushSync(() => setSaving(true));
    if (svg.current) exportPicture(svg.current, 'candidates', kind).catch(toastError);
    setSaving(false);
  }

  return (
    <div className="graph" style={hueOf(model)}>
      <div className="explain-tools">
        <Menu label={<ModelName model={model} />} title="Whose probabilities size the nodes">
          {MODEL_NAMES.map((name) => (
            <MenuItem
              key={name}
              checked={name === model}
              onClick={() => useExplain.setState({ model: name })}
            >
              {MODEL_LABELS[name]}
            </MenuItem>
          ))}
        </Menu>
        <label className="slider">
          Least relatedness
          <input
            type="range"
            min={0}
            max={1}
            step={0.05}
            value={threshold}
            onChange={({ target }) => useExplain.setState({ threshold: target.valueAsNumber })}
          />
          <span aria-hidden="true">{threshold.toFixed(2)}</span>
        </label>
        <span className="spacer" />
        <span className="controls">
          <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
          <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
          <Menu icon="download" aria-label="Save the picture" title="Save the picture">
            <MenuItem onClick={() => save('svg')}>Save as SVG</MenuItem>
            <MenuItem onClick={() => save('png')}>Save as PNG</MenuItem>
          </Menu>
        </span>
      </div>
      <div ref={ref} className="graph-canvas" onPointerDown={onPointerDown}>
        <svg
          ref={svg}
          className="drawing"
          aria-label="Candidate graph. Arrow keys move between candidates, and Enter decides."
          viewBox={`0 0 ${width} ${height}`}
          width={width * zoom}
          height={height * zoom}
          onKeyDown={onKeyDown}
        >
          <rect
            className="ground"
            x={first * COLUMN}
            width={Math.max(0, last - first) * COLUMN}
            height={height}
          />
          {selected >= first && selected < last && (
            <rect
              className="band"
              x={selected * COLUMN + 2}
              y={2}
              width={COLUMN - 4}
              height={height - 4}
              rx={8}
            />
          )}
          <GraphEdges {...{ layout, first, last, threshold, selected, active }} />
          {columns.slice(first, last).map((nodes, i) => (
            <GraphColumn
              key={run.mentions[first + i].id}
              mention={run.mentions[first + i]}
              nodes={nodes}
              selected={first + i === selected}
              onPoint={setPointed}
            />
          ))}
        </svg>
      </div>
      <p className="explain-caption truncate" role="status">
        {active ? describe(layout, active) : HINT}
      </p>
    </div>
  );
}

const HINT =
  'Click a candidate to decide, or point at it for its edges. Area is probability, and thickness is relatedness.';

function describe(layout: Layout, { mention, slot, entity, probability }: GraphNode): string {
  const edges = edgesOf(layout, mention).filter(({ from }) => from.slot === slot);
  const nameOf = (node: Node): string => titleOf(layout.columns[node.mention][node.slot].entity);
  const related = edges
    .sort((a, b) => b.relatedness - a.relatedness)
    .filter(({ to }, i, all) => all.findIndex((edge) => nameOf(edge.to) === nameOf(to)) === i)
    .slice(0, 3)
    .map(({ to, relatedness }) => `${nameOf(to)} ${relatedness.toFixed(2)}`);
  const name = `${titleOf(entity)}${entity?.label ? ` (${entity.label})` : ''}, ${percent(probability)}.`;
  return `${name} ${related.length > 0 ? `Closest: ${related.join(' · ')}` : 'It has no edges.'}`;
}
