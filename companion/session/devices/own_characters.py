"""Lets a seated player make their own character, with the form that the GM uses."""

from hashlib import blake2b
from random import Random
from typing import Literal

from msgspec.structs import replace

from companion.engine.display.form import Form, Values
from companion.errors import Refusal, Stale
from companion.session.group.known_characters import KnownCharacters
from companion.session.group.people import EarlierNights, People
from companion.session.open_session import OpenSession
from companion.session.plan import Actor
from events.envelope import Origin

# Where a character comes from: the form as it was filled in, chance, or the player's last night.
Source = Literal["form", "surprise", "last"]


class OwnCharacters:
    def __init__(self, session: OpenSession, earlier: EarlierNights) -> None:
        self._session, self._earlier = session, earlier

    def known(self) -> KnownCharacters:
        return KnownCharacters(People(self._session, self._earlier))

    def form(self, name: str, values: Values | None = None) -> Form:
        """The player's part of the form, by default filled in with their latest character."""
        known = self.known()
        form = known.form(name, self._with_gms_part(name, values or known.values_of(name) or {}))
        return replace(form, fields=tuple(field for field in form.fields if not field.for_gm))

    def surprise(self, seed: str) -> Values:
        return self.known().game.surprise(Random(seed), self._session.table.snapshot())

    def token(self, name: str) -> str:
        """It changes with the player's character, so that a late request cannot undo a change."""
        values = self.known().game.values_of(name, self._session.table.snapshot())
        return blake2b(repr(values).encode(), digest_size=8).hexdigest()

    def save(self, origin: Origin, name: str, token: str, source: Source, values: Values) -> None:
        """Store the character, and any homebrew that it brings along, all or nothing."""
        session, known = self._session, self.known()
        if origin in session.history.requests:
            return
        if session.steps.set_aside():
            raise Stale("The GM is mending an earlier roll: try again in a moment")
        if token != self.token(name):
            raise Stale(f"{name}'s character has been changed meanwhile: look at it again")
        if source == "surprise":
            if known.game.values_of(name, session.table.snapshot()):
                raise Refusal(f"{name} has a character already: change it in the form")
            values = self.surprise(origin.request)
        elif source == "last":
            values = known.values_of(name) or {}
            if not values:
                raise Refusal(f"{name} has no character from last time")
        else:
            self._check(name, values)
        entries = known.entries_of(name, self._with_gms_part(name, values))
        with session.file.batch():
            for place, entry in enumerate(entries):
                # A request makes one step, so each further step has an id that follows from it.
                request = f"{origin.request}/{place}" if place else origin.request
                session.submit(
                    entry, Actor("A phone", Origin(device=origin.device, request=request))
                )

    def _check(self, name: str, values: Values) -> None:
        """Refuse what the form would have put right, since the player has not seen that."""
        fields = {field.key: field for field in self.form(name, values).fields}
        for key in fields.keys() | values.keys():
            if key not in fields:
                raise Refusal("That is not part of a character")
            if fields[key].value != values.get(key):
                raise Refusal(f"“{fields[key].label}” does not fit this character: choose again")

    def _with_gms_part(self, name: str, values: Values) -> Values:
        """The values, with whatever only the GM may set left as it is in this session."""
        game, now = self.known().game, self._session.table.snapshot()
        present = game.form(game.values_of(name, now) or {}, now)
        return {**values, **{field.key: field.value for field in present.fields if field.for_gm}}
