import { StringDecoder } from 'node:string_decoder';
import { SaxesParser } from 'saxes';
import { InputError } from '../../src/input-error.ts';
import { normaliseTitle } from '../../src/text/titles.ts';
import { nameOf, openBytes, UnreadableError } from './decompress.ts';

export interface RawPage {
  title: string;
  namespace: number;
  /** The wikitext of the page's last revision. */
  text: string;
  /** The title that this page redirects to, normalised and without its section. */
  redirect?: string;
}

const REDIRECT = /^\s*#redirect\s*:?\s*\[\[:?([^[\]|#\n]+)/i;
const COMPRESSION_ADVICE =
  'Files named .gz, .br or .bz2 are decompressed; decompress anything else, and standard input, first.';

/** Streams the pages of a MediaWiki XML export, a chunk at a time. See `openBytes` for the arguments. */
export async function* readPages(path: string, onBytes?: (n: number) => void): AsyncGenerator<RawPage[]> {
  const parser = new DumpParser(nameOf(path));
  const decoder = new StringDecoder();
  try {
    for await (const bytes of openBytes(path, onBytes)) {
      const pages = parser.write(decoder.write(bytes));
      if (pages.length > 0) yield pages;
    }
  } catch (error) {
    throw error instanceof UnreadableError && parser.started ? parser.fault(error.reason) : error;
  }
  parser.end();
}

class DumpParser {
  started = false;
  private finished = false;
  private readonly xml = new SaxesParser();
  private pages: RawPage[] = [];
  private page: RawPage = { title: '', namespace: 0, text: '' };
  /** The text since the last opening tag. */
  private content = '';
  /** By name, from the dump's head. Exports before 2012 have no <ns>, so the title's prefix must tell. */
  private readonly namespaces = new Map<string, number>();
  private namespaceKey = 0;

  constructor(private readonly name: string) {
    this.xml.on('opentag', (tag) => this.open(tag.name, tag.attributes));
    this.xml.on('closetag', (tag) => this.close(tag.name));
    for (const event of ['text', 'cdata'] as const) {
      this.xml.on(event, (text) => {
        this.content += text;
      });
    }
    this.xml.on('error', (error) => {
      const detail = error.message.replace(/^\d+:\d+: |\.$/g, '');
      throw this.started ? this.fault(`malformed XML (${detail}).`) : this.notAnExport(detail);
    });
  }

  write(text: string): RawPage[] {
    this.xml.write(text);
    return this.pages.splice(0);
  }

  end(): void {
    if (!this.started) throw this.notAnExport('it has no <mediawiki> element');
    if (!this.finished) throw this.fault('the dump is cut short: it ends before </mediawiki>.');
  }

  fault(reason: string): InputError {
    return new InputError(`${this.name}, line ${this.xml.line}: ${reason}`);
  }

  private notAnExport(detail: string): InputError {
    return this.fault(`this is not a MediaWiki XML export (${detail}). ${COMPRESSION_ADVICE}`);
  }

  private open(tag: string, attributes: Record<string, string>): void {
    if (!this.started && tag !== 'mediawiki') throw this.notAnExport(`it starts with <${tag}>`);
    this.started = true;
    this.content = '';
    if (tag === 'page') this.page = { title: '', namespace: 0, text: '' };
    if (tag === 'namespace') this.namespaceKey = Number(attributes.key);
    if (tag === 'redirect' && attributes.title) this.page.redirect = attributes.title;
  }

  private close(tag: string): void {
    if (tag === 'title') {
      this.page.title = this.content.trim();
      this.page.namespace =
        this.namespaces.get(this.page.title.slice(0, this.page.title.indexOf(':') + 1)) ?? 0;
    } else if (tag === 'namespace') this.namespaces.set(`${this.content}:`, this.namespaceKey);
    else if (tag === 'ns') this.page.namespace = Number(this.content);
    else if (tag === 'text') this.page.text = this.content;
    else if (tag === 'page') this.finishPage(this.page);
    else if (tag === 'mediawiki') this.finished = true;
  }

  private finishPage(page: RawPage): void {
    if (!page.title) throw this.fault('a page has no title.');
    if (!Number.isInteger(page.namespace))
      throw this.fault(`the namespace of "${page.title}" is not a number.`);
    // Older exports do not name the target in their <redirect> element.
    const target = page.redirect ?? REDIRECT.exec(page.text)?.[1];
    if (target) page.redirect = normaliseTitle(target.split('#')[0]);
    this.pages.push(page);
  }
}
