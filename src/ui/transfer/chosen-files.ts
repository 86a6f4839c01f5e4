import { isClutter } from '../../formats/clutter.ts';
import type { InputFile } from '../../formats/input-file.ts';

/** A browser's file, with its place among those that were chosen. */
export interface ChosenFile extends Pick<InputFile, 'path' | 'name' | 'found'> {
  file: File;
}

/** As on the command line, a document is named by its path inside the chosen folder. */
function chosen(file: File, path: string): ChosenFile {
  return { file, path, name: path.slice(path.indexOf('/') + 1), found: path.includes('/') };
}

export function fromPicker(files: Iterable<File>): ChosenFile[] {
  return Array.from(files, (file) => chosen(file, file.webkitRelativePath || file.name));
}

/** The files of a drop, those inside its folders included. */
export async function fromEntries(entries: readonly FileSystemEntry[]): Promise<ChosenFile[]> {
  const within = async (entry: FileSystemEntry): Promise<ChosenFile[]> => {
    if (entry.isDirectory) return fromEntries(await entriesOf(entry as FileSystemDirectoryEntry));
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [chosen(file, entry.fullPath.slice(1))];
  };
  return (await Promise.all(entries.map(within))).flat();
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Each call gives some of the entries, and the last gives none.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return entries.filter(({ name }) => !isClutter(name));
    entries.push(...some);
  }
}
