import type { KeyboardEvent, ReactElement } from 'react';
import { FORMATS, READ_FORMATS, type ReadFormat } from '../../formats/formats.ts';
import type { ReadDocumentsOptions } from '../../formats/read-all.ts';
import { OFFSET_UNITS, type OffsetUnit } from '../../formats/units.ts';
import { counted } from '../../text/wording.ts';

interface ReadOptionsProps {
  options: ReadDocumentsOptions;
  /** The formats that the files were read as. */
  formats: readonly ReadFormat[];
  onChange(options: ReadDocumentsOptions): void;
}

const UNIT_LABELS: Record<OffsetUnit, string> = {
  'code-points': 'Code points',
  'utf-16': 'UTF-16 units',
  graphemes: 'Graphemes',
};
const WITH_FIELDS: ReadFormat[] = ['csv', 'jsonl', 'label-studio', 'doccano'];
const BY_LABEL = READ_FORMATS.toSorted((a, b) => FORMATS[a].label.localeCompare(FORMATS[b].label, 'en'));

/** Overrides for what was recognised. A setting shows only where it bears on the files. */
export function ReadOptions({ options, formats, onChange }: ReadOptionsProps): ReactElement {
  const set = (name: keyof ReadDocumentsOptions, value: string): void => {
    if (value !== (options[name] ?? '')) onChange({ ...options, [name]: value || undefined });
  };
  const nameField = (name: 'textField' | 'idField', label: string, usual: string): ReactElement => (
    <label className="field">
      {label}
      <input
        placeholder={usual}
        defaultValue={options[name]}
        onBlur={({ target }) => set(name, target.value.trim())}
        onKeyDown={({ key, currentTarget }: KeyboardEvent<HTMLInputElement>) =>
          key === 'Enter' && set(name, currentTarget.value.trim())
        }
      />
    </label>
  );
  const recognised = formats.length === 1 ? FORMATS[formats[0]].label : counted(formats.length, 'format');
  const hasFields = formats.some((format) => WITH_FIELDS.includes(format));
  return (
    <div className="transfer-options">
      <label className="field">
        Format
        <select value={options.format ?? ''} onChange={({ target }) => set('format', target.value)}>
          <option value="">
            {formats.length > 0 && !options.format ? `Recognised: ${recognised}` : 'Recognise it'}
          </option>
          {BY_LABEL.map((format) => (
            <option key={format} value={format}>
              {FORMATS[format].label}
            </option>
          ))}
        </select>
      </label>
      {hasFields && nameField('textField', 'Text field', 'text')}
      {hasFields && nameField('idField', 'Id field', 'id')}
      {formats.includes('doccano') && (
        <label className="field">
          Offset unit
          <select value={options.offsets ?? ''} onChange={({ target }) => set('offsets', target.value)}>
            <option value="">Whichever fits</option>
            {OFFSET_UNITS.map((unit) => (
              <option key={unit} value={unit}>
                {UNIT_LABELS[unit]}
              </option>
            ))}
          </select>
        </label>
      )}
    </div>
  );
}
