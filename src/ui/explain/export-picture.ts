import { download } from '../components/download.ts';

const PIXELS_A_UNIT = 2;
/** What the style sheets set on a drawing, which a file on its own must carry. */
const PAINT = [
  ...['fill', 'fill-opacity', 'stroke', 'stroke-width', 'stroke-opacity', 'stroke-dasharray', 'opacity'],
  ...[
    'stroke-linejoin',
    'paint-order',
    'font-family',
    'font-size',
    'font-weight',
    'text-anchor',
    'letter-spacing',
  ],
];

/** Saves what is drawn now, cropped to its bounds, on the background that it has in the page. */
export async function exportPicture(svg: SVGSVGElement, name: string, kind: 'svg' | 'png'): Promise<void> {
  const { x, y, width, height } = svg.getBBox();
  const copy = standalone(svg);
  copy.setAttribute('viewBox', `${x} ${y} ${width} ${height}`);
  copy.setAttribute('width', String(width));
  copy.setAttribute('height', String(height));
  const source = new XMLSerializer().serializeToString(copy);
  const file = kind === 'svg' ? new Blob([source], { type: 'image/svg+xml' }) : await rasterise(source);
  download(`${name}.${kind}`, file);
}

function standalone(svg: SVGSVGElement): SVGSVGElement {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll('*');
  for (const [i, element] of svg.querySelectorAll('*').entries()) {
    const style = getComputedStyle(element);
    for (const name of ['class', 'style', 'tabindex']) copies[i].removeAttribute(name);
    for (const name of PAINT) copies[i].setAttribute(name, style.getPropertyValue(name));
  }
  for (const name of ['class', 'style']) copy.removeAttribute(name);
  return copy;
}

async function rasterise(source: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PIXELS_A_UNIT, image.height * PIXELS_A_UNIT);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
