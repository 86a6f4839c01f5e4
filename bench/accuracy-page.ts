import { readFile, writeFile } from 'node:fs/promises';

/** The first row is the header. */
export type Table = string[][];

function markdown([header, ...rows]: Table): string {
  const rule = header.map((_, column) => (column === 0 ? '---' : '---:'));
  return [header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}

/** Prints each table, and puts it between its `<!-- name -->` and the next `<!-- end -->` of a page. */
export async function writeTables(path: string, tables: Record<string, Table>): Promise<void> {
  let page = await readFile(path, 'utf8');
  for (const [name, table] of Object.entries(tables)) {
    console.log(`${name}\n${markdown(table)}`);
    const place = new RegExp(`(?<=<!-- ${name} -->\n)[^]*?(?=<!-- end -->)`);
    if (!place.test(page)) throw new Error(`${path} has no place for the table "${name}".`);
    page = page.replace(place, () => markdown(table));
  }
  await writeFile(path, page);
}
