import { useMemo, type ReactNode } from 'react';
import { Header, Menu, MenuItem, MenuSection, Popover } from 'react-aria-components';
import { closeMenu, type OpenMenu } from '../store/overlays';
import './overlays.css';

export default function PopupMenu({ anchor, label, groups }: OpenMenu): ReactNode {
  const trigger = useMemo(() => ({ current: anchor }), [anchor]);
  return (
    <Popover
      isOpen
      onOpenChange={closeMenu}
      triggerRef={trigger}
      placement="bottom start"
      offset={4}
      className="popover"
      aria-label={label}
    >
      <Menu aria-label={label} autoFocus="first" shouldFocusWrap onClose={closeMenu} className="menu">
        {groups.map(({ title, entries }, group) => (
          <MenuSection key={group} className="menu-group">
            {title && <Header className="eyebrow">{title}</Header>}
            {entries.map(({ label, detail, note, icon: Icon, danger, run }, index) => (
              <MenuItem key={index} textValue={label} onAction={run} className={`menu-item ${danger ? 'danger' : ''}`}>
                {Icon && <Icon />}
                <span className="clipped">{label}</span>
                {detail && <span className="soft small pushed">{detail}</span>}
                {note && <span className="menu-note soft small">{note}</span>}
              </MenuItem>
            ))}
          </MenuSection>
        ))}
      </Menu>
    </Popover>
  );
}
