import { download, fileStem } from '../share/download';
import { complain } from '../store/messages';
import type { MenuGroup } from '../store/overlays';
import { drawHeatmap, toPng, type Drawing } from './picture';
import { heatmapCsv } from './table';

export function savingMenu(drawing: Drawing): MenuGroup[] {
  const { matrix, workloads, measure } = drawing;
  const save = (ending: string, content: Blob): void => download(`${fileStem()}-${measure}.${ending}`, content);

  async function savePng(): Promise<void> {
    const png = await toPng(drawHeatmap(drawing)).catch(() => null);
    if (png) save('png', png);
    else
      complain('No picture was saved', {
        message: 'This heatmap is too large for a PNG. Filter it, sum it, or save it as SVG.',
      });
  }

  const entries = [
    { label: 'SVG', detail: 'drawing', run: () => save('svg', drawHeatmap(drawing).svg) },
    { label: 'PNG', detail: 'picture', run: savePng },
    { label: 'CSV', detail: 'table', run: () => save('csv', new Blob([heatmapCsv(matrix, workloads, measure)])) },
  ];
  return [{ title: 'Save the heatmap as', entries }];
}
