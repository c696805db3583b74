"""The small drawings that are strewn over a piece, each about an inch across."""

from typing import NamedTuple


class Symbol(NamedTuple):
    markup: str
    """SVG, with `{ink}`, `{accent}` and `{fill}` for the look's colours."""
    spacing: float
    """Inches from one to the next."""
    rim_gap: float
    """Inches that it keeps from a rim."""
    turns: bool = False
    """Whether it looks right at any angle."""


_SOLID = 'fill="{accent}" stroke="{ink}" stroke-width=".07"'
_SHADE = 'fill="{ink}" opacity=".35"'
_LINE = 'fill="none" stroke-linecap="round"'

SYMBOLS = {
    "grass": Symbol(
        f'<path d="M-.1.2-.3-.15M0 .2V-.3M.1.2.3-.15" {_LINE} stroke="{{ink}}" stroke-width=".07"/>',
        spacing=1.7,
        rim_gap=0.45,
    ),
    "water": Symbol(
        f'<path d="M-.6 0q.15-.2.3 0t.3 0 .3 0 .3 0" {_LINE} stroke="{{accent}}" stroke-width=".08"/>',
        spacing=1.7,
        rim_gap=0.7,
    ),
    "rocks": Symbol(
        f'<path d="M-.75.1-.45-.55.25-.65.75-.15.55.5-.2.65z" {_SOLID}/>'
        f'<path d="M.75-.15.55.5-.2.65-.05.2.35.1z" {_SHADE}/>',
        spacing=1.75,
        rim_gap=0.75,
        turns=True,
    ),
    "scree": Symbol(
        '<path d="M-.35-.1l.15-.15.15.12-.1.15zM.2.1l.17-.05.04.16-.16.05zM.05-.4l.12.02-.03.12-.11-.03z" '
        'fill="{ink}" opacity=".7"/>',
        spacing=0.95,
        rim_gap=0.4,
        turns=True,
    ),
    "toadstools": Symbol(
        '<path d="M-.16 0-.22.7q.22.14.44 0L.16 0z" fill="#f3ecd9" stroke="{ink}" stroke-width=".06"/>'
        f'<path d="M-.75.1C-.7-.85.7-.85.75.1Q0 .32-.75.1z" {_SOLID}/>'
        '<path d="M-.35-.15h0M.05-.36h0M.38-.08h0" stroke="#fff" stroke-width=".18" stroke-linecap="round"/>',
        spacing=1.8,
        rim_gap=0.8,
    ),
    "spikes": Symbol(
        f'<path d="M-.45.55-.05-.85.3.55q-.37.18-.75 0zM.25.6.5-.1.7.55z" {_SOLID}/>'
        f'<path d="M-.05-.85.3.55 0 .63z" {_SHADE}/>',
        spacing=1.55,
        rim_gap=0.75,
    ),
    "bones": Symbol(
        '<path d="M-.4-.07a.14.14 0 1 0-.17.07a.14.14 0 1 0 .17.07H.4a.14.14 0 1 0 .17-.07a.14.14 0 1 0-.17-.07z" '
        'fill="{accent}" stroke="{ink}" stroke-width=".04"/>',
        spacing=1.15,
        rim_gap=0.6,
        turns=True,
    ),
    "stones": Symbol(
        f'<rect x="-.42" y="-.3" width=".84" height=".6" rx=".2" {_SOLID}/>', spacing=1.3, rim_gap=0.45, turns=True
    ),
    "cloud": Symbol(
        '<path d="M-.7.35a.36.36 0 0 1 0-.7a.5.5 0 0 1 .9-.15a.45.45 0 1 1 .35.85z" '
        'fill="{accent}" stroke="{ink}" stroke-width=".05" opacity=".8"/>',
        spacing=2.1,
        rim_gap=0.95,
    ),
    "crystals": Symbol(
        f'<path d="M-.1.4-.55-.1-.5-.4-.2-.3zM.1.4.25-.25.55-.35.55-.05zM0 .45-.2-.3 0-.65.2-.3z" {_SOLID}/>',
        spacing=1.0,
        rim_gap=0.5,
    ),
    "fronds": Symbol(
        '<path d="M0 0q-.3-.5 0-.8q.3.3 0 .8q.4-.5.78-.25q-.2.4-.78.25q.55.2.47.65q-.42-.05-.47-.65'
        'q-.05.6-.47.65q-.08-.45.47-.65q-.58.15-.78-.25q.38-.25.78.25z" '
        'fill="{accent}" stroke="{ink}" stroke-width=".05"/>',
        spacing=1.65,
        rim_gap=0.75,
        turns=True,
    ),
    "reeds": Symbol(
        f'<path d="M-.45.3h.9M-.15.3-.3-.2M0 .3V-.45M.15.3.3-.25" {_LINE} stroke="{{ink}}" stroke-width=".07"/>'
        f'<path d="M0-.25v-.25" {_LINE} stroke="{{accent}}" stroke-width=".15"/>',
        spacing=1.35,
        rim_gap=0.55,
    ),
    "bubbles": Symbol(
        f'<g {_LINE} stroke="{{accent}}" stroke-width=".07"><circle r=".33"/><circle cx=".5" cy=".3" r=".13"/></g>',
        spacing=1.45,
        rim_gap=0.65,
        turns=True,
    ),
    "dunes": Symbol(f'<path d="M-.9.3Q-.1-.7.9.3Q0-.1-.9.3z" {_SHADE}/>', spacing=2.0, rim_gap=0.9),
    "crates": Symbol(
        f'<path d="M-.35-.35h.7v.7h-.7zl.7.7M.35-.35l-.7.7" {_SOLID}/>', spacing=1.25, rim_gap=0.42, turns=True
    ),
    "canopy": Symbol(
        '<path d="M1 0a.5.5 0 0 1-.38.78a.52.52 0 0 1-.84.2a.5.5 0 0 1-.68-.55a.52.52 0 0 1 0-.86a.5.5 0 0 1 .68-.55'
        'a.52.52 0 0 1 .84.2A.5.5 0 0 1 1 0z" fill="{accent}" stroke="{ink}" stroke-width=".09"/>'
        '<path d="M-.55-.1a.55.55 0 0 1 .5-.48" fill="none" stroke="#fff" stroke-width=".12" opacity=".13"/>',
        spacing=1.3,
        rim_gap=0.6,
    ),
}
