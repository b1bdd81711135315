"""What every feature plugs into: commands, menus, tabs, side panels, overlays and notices."""
