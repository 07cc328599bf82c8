import type { ReactNode } from 'react';
import { Board } from './board/Board';
import { BoardToolbar } from './board/BoardToolbar';
import { FilterBar } from './board/FilterBar';
import { Overlays } from './controls/Overlays';
import { Dock } from './dock/Dock';
import { DragArea } from './drag/DragArea';
import { Header } from './header/Header';
import { Heatmap } from './heatmap/Heatmap';
import { DropVeil } from './import/DropVeil';
import { Inspector } from './inspector/Inspector';
import { Announcer } from './messages/Announcer';
import { Complaint } from './messages/Complaint';
import { Notices } from './messages/Notices';
import { Palette } from './palette/Palette';
import { useSession } from './store/session';
import { DecisionStrip } from './timeline/DecisionStrip';
import { useShortcuts } from './useShortcuts';
import { Workloads } from './workloads/Workloads';
import './app.css';

function Main({ children }: { children: ReactNode }): ReactNode {
  const busy = useSession(({ waiting }) => waiting > 0);
  return (
    <main className="workspace" aria-busy={busy}>
      {children}
    </main>
  );
}

function Playground(): ReactNode {
  useShortcuts();
  return (
    <div className="app">
      <Header />
      <Main>
        <DragArea>
          <Workloads />
          <div className="stage">
            <BoardToolbar />
            <FilterBar />
            <Notices />
            <DecisionStrip />
            <Board />
            <Heatmap />
          </div>
          <Palette />
        </DragArea>
        <Inspector />
        <Announcer />
        <Complaint />
        <DropVeil />
      </Main>
      <Dock />
      <Overlays />
    </div>
  );
}

export function App(): ReactNode {
  const open = useSession(({ view }) => view !== null);
  if (open) return <Playground />;
  return (
    <main className="opening empty">
      <img src="./favicon.svg" alt="" width={36} height={36} />
      <h1>Starting schedlab…</h1>
      <Complaint />
    </main>
  );
}
