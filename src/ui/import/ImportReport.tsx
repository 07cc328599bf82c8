import type { ReactNode } from 'react';
import { plural } from '../../model/words';
import { Banner, ProblemText } from '../controls/Banner';
import { Capped } from '../controls/Capped';
import { addInstead, useImports } from '../store/imports';
import { useSession } from '../store/session';

function kindsInWords(counts: Record<string, number>): string {
  return Object.entries(counts)
    .map(([kind, count]) => `${count} ${count === 1 ? kind : kind.replace(/s$/, 'se').replace(/y$/, 'ie') + 's'}`)
    .join(', ');
}

export function ImportReport(): ReactNode {
  const report = useImports(({ report }) => report);
  const scenario = useSession(({ draft }) => draft?.scenario);
  if (!report || !scenario) return null;
  const { reading, replaced, result } = report;
  const stillApplies = scenario.objects === result.objects && scenario.steps.length >= result.steps.length;
  if (!stillApplies) return null;
  const { read, skipped, warnings, addition } = reading;

  return (
    <Banner
      tone={warnings.length > 0 ? 'warn' : 'good'}
      role="status"
      onDismiss={() => useImports.setState({ report: null })}
      actions={
        replaced &&
        addition &&
        scenario === result && (
          <button
            type="button"
            className="button short"
            data-tip="Bring the previous cluster back and add these objects to it"
            onClick={() => addInstead(report)}
          >
            Add instead
          </button>
        )
      }
    >
      <p>
        <strong>
          {replaced ? 'Opened' : 'Added'} {kindsInWords(read) || 'a scenario'}
        </strong>
        {replaced ? ' in place of the previous cluster.' : ' to this cluster.'}{' '}
        {Object.keys(skipped).length > 0 && (
          <span className="soft">Skipped, as they do not bear on scheduling: {kindsInWords(skipped)}.</span>
        )}
      </p>
      {warnings.length > 0 && (
        <details open={warnings.length <= 3}>
          <summary>{plural(warnings.length, 'warning')}</summary>
          <Capped items={warnings} most={50}>
            {(shown) => (
              <ul className="bullets">
                {shown.map((warning, index) => (
                  <li key={index}>
                    <ProblemText problem={warning} />
                  </li>
                ))}
              </ul>
            )}
          </Capped>
        </details>
      )}
    </Banner>
  );
}
