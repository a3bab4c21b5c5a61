"""Events of a challenge, and the reasons that are given for its result."""

from msgspec.structs import replace

from smallhours.engine import Card, Line, Reader, Seat, Suit
from smallhours.games.night_out.events.base import NightEvent
from smallhours.games.night_out.state import SCENE, Ambush, Calling, Challenge, Night, Outcome, Playing, Verdict

_STRIKES = ("It comes for {}.", "It turns on {}.", "It closes on {}.", "It has found {}.")


def why(verdict: Verdict) -> str:
    """The rule that decided it, in a sentence."""
    suit, played, turned = verdict.suit, verdict.played, verdict.turned
    if verdict.ruled:
        return "The Narrator has decided it."
    if played is None:
        return "There was no card left to play." if verdict.bare else f"No {suit[:-1]} was played."
    if turned is None:
        return f"The {played.words} {'answers' if played.counts_as(suit) else 'does not answer'} a call for {suit}."
    ours, theirs = played.counts_as(suit), turned.counts_as(suit)
    if ours != theirs:
        return f"Only the {(played if ours else turned).words} answers the call for {suit}."
    both = f"Both count as {suit}" if ours else f"Neither is a {suit[:-1]}"
    if played.rank == turned.rank:
        return f"{both}, and they are equal: the Narrator decides."
    high, low = (played, turned) if played.rank > turned.rank else (turned, played)
    return f"{both}, and the {high.words} beats the {low.words}{' (aces are low)' if low.rank == 1 else ''}."


class Ambushed(NightEvent, frozen=True, tag="ambushed"):
    ambush: Ambush

    def apply(self, night: Night) -> None:
        night.ambushes.append(self.ambush)


class Declared(NightEvent, frozen=True, tag="declared"):
    challenge: Challenge
    ambush: bool = False

    def apply(self, night: Night) -> None:
        night.phase = Calling(self.challenge)
        night.moment += 1
        if self.ambush:
            del night.ambushes[0]

    def tell(self, night: Night, reader: Reader) -> Line:
        challenge, name = self.challenge, night.called(self.challenge.actor)
        if self.ambush:
            return Line(f"The {challenge.effect} comes straight at {name}.")
        if challenge.forced:
            return Line(_STRIKES[(challenge.actor + challenge.narrator) % len(_STRIKES)].format(name))
        return Line(f"{name} tries something." if challenge.everyday else f"{name} faces the Threat.")


class Called(NightEvent, frozen=True, tag="called"):
    suit: Suit

    def apply(self, night: Night) -> None:
        assert isinstance(night.phase, Calling)
        night.phase = Playing(night.phase.challenge, self.suit)


class Played(NightEvent, frozen=True, tag="played"):
    shows_secret = True
    seat: Seat
    card: Card
    helping: Seat | None = None

    def apply(self, night: Night) -> None:
        character = night.characters[self.seat]
        character.hand = tuple([card for card in character.hand if card is not self.card])
        character.held -= 1
        character.gifts += self.helping is not None
        night.spent.append(self.card)

    def tell(self, night: Night, reader: Reader) -> Line | None:
        if self.helping is None:
            return None
        return Line(f"{night.called(self.seat)} plays a card for {night.called(self.helping)}, and asks nothing back.")


class BondUsed(NightEvent, frozen=True, tag="bond-used"):
    """`card` takes the place of the played one. `taken` is that one, or else one from the actor's hand."""

    shows_secret = True
    seat: Seat
    actor: Seat
    rescue: bool
    card: Card
    taken: Card | None
    from_hand: bool = False

    def apply(self, night: Night) -> None:
        giver, actor = night.characters[self.seat], night.characters[self.actor]
        if self.from_hand:
            actor.hand = tuple(card for card in actor.hand if card is not self.taken)
            actor.held -= 1
        elif self.taken:
            night.spent.remove(self.taken)
        if not night.real and self.taken:
            giver.hand = tuple(self.taken if card is self.card else card for card in giver.hand)
        night.spent.append(self.card)
        if self.rescue:
            giver.rescued = giver.most_known = True
            giver.gifts += 1
        else:
            giver.spoiled = giver.least_known = True

    def tell(self, night: Night, reader: Reader) -> Line:
        giver, actor = night.called(self.seat), night.called(self.actor)
        if self.rescue:
            return Line(f"{giver} cares for {actor} most of all, and trades in the {self.card.words}.")
        return Line(f"{giver} never did like {actor}, and trades in the {self.card.words}.", "grim")


class Judged(NightEvent, frozen=True, tag="judged"):
    verdict: Verdict

    def apply(self, night: Night) -> None:
        night.phase = self.verdict
        night.moment += 1
        turned = self.verdict.turned
        if turned and turned not in night.table:
            night.table += (turned,)

    def tell(self, night: Night, reader: Reader) -> Line:
        verdict = self.verdict
        name = night.called(verdict.challenge.actor)
        result = {Outcome.WON: "wins", Outcome.LOST: "loses", Outcome.TIED: "ties"}[verdict.outcome]
        cards = f", {verdict.played.face} against {verdict.turned.face}" if verdict.played and verdict.turned else ""
        return Line(f"{name} {result}{cards}. {why(verdict)}", "result", cue="card")


class Decided(NightEvent, frozen=True, tag="decided"):
    """A tie broken, or a result overruled."""

    actor: Seat
    won: bool

    def apply(self, night: Night) -> None:
        assert isinstance(night.phase, Verdict)
        night.phase = replace(night.phase, outcome=Outcome.WON if self.won else Outcome.LOST, ruled=True)
        night.moment += 1

    def tell(self, night: Night, reader: Reader) -> Line:
        return Line(f"It is decided {'for' if self.won else 'against'} {night.called(self.actor)}.", "result")


class Settled(NightEvent, frozen=True, tag="settled"):
    actor: Seat
    narrator: Seat
    """Who narrates next."""
    won: bool = False

    def apply(self, night: Night) -> None:
        night.phase, night.narrator = SCENE, self.narrator
        night.moment += 1
        night.characters[self.actor].wins += self.won


class CalledOff(NightEvent, frozen=True, tag="called-off"):
    def apply(self, night: Night) -> None:
        night.phase = SCENE
        night.moment += 1

    def tell(self, night: Night, reader: Reader) -> Line:
        return Line("The challenge comes to nothing.", "note")
