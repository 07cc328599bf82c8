import { useId, type ReactNode } from 'react';

export interface Segment<Value> {
  value: Value;
  label: string;
  tip?: string;
}

interface SegmentedProps<Value> {
  label: string;
  value: Value;
  segments: readonly Segment<Value>[];
  onChange(value: NoInfer<Value>): void;
}

export function Segmented<Value extends string>({
  label,
  value,
  segments,
  onChange,
}: SegmentedProps<Value>): ReactNode {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className="segmented">
      {segments.map((segment) => (
        <label key={segment.value} data-tip={segment.tip}>
          <input type="radio" name={name} checked={segment.value === value} onChange={() => onChange(segment.value)} />
          {segment.label}
        </label>
      ))}
    </div>
  );
}
