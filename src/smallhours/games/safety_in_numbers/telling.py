"""The chronicle: each event in a sentence, with its reason."""

from typing import assert_never

from msgspec.structs import replace

from smallhours.engine import Line, Reader, capital, counted, isolate, listing
from smallhours.games.safety_in_numbers import events as ev
from smallhours.games.safety_in_numbers import wording
from smallhours.games.safety_in_numbers.state import Level, Member, Opening, Standing, State, Task
from smallhours.games.safety_in_numbers.wording import name, names, place_name, sentence, where


def tell(state: State, event: ev.AnyEvent, reader: Reader) -> Line | None:
    match event:
        case ev.PhaseBegan(phase=Opening()) if state.premise:
            return Line(sentence(state.premise.setting))
        case ev.PhaseBegan() | ev.Answered() | ev.Met() | ev.Introduced() | ev.Stood() | ev.Unsaid():
            return None
        case ev.Began():
            gm = "" if event.gm is None else f" {reader.name(event.gm)} is the GM."
            return Line(f"Each player has {event.cast_size} characters, and each character one coin.{gm}", "note")
        case ev.Arrived():
            return Line(f"{reader.name(event.seat)} joins the story.", "note")
        case ev.PremiseSet():
            return Line(isolate(event.premise.title), "chapter")
        case ev.PremiseDropped():
            return Line("The table is cleared for another setting.", "note")
        case ev.Noted():
            mine = event.notes and reader.among(state.gm)
            return Line(f"The GM’s notes: {isolate(event.notes)}", "note", private=True) if mine else None
        case ev.PlaceLaid():
            return Line(f"The story reaches somewhere new: {sentence(event.place.name)}") if event.midway else None
        case ev.PlaceRenamed():
            return Line(f"A location is now called {sentence(event.name)}", "note")
        case ev.Rewritten():
            note = f"{isolate(event.note.name)}, {isolate(event.note.occupation)}"
            return Line(f"A character’s note now reads: {note}.", "note") if event.midway else None
        case ev.CastReady():
            cast = listing(wording.with_occupation(state.character(one)) for one in event.characters)
            return Line(f"{reader.name(event.seat)} plays {cast}.", "note")
        case ev.Narrated():
            if not event.words:
                return Line(f"{reader.name(event.seat)} sets the scene {where(state, event.place)}.")
            return Line(f"{sentence(state.place(event.place).name)} {sentence(event.words)}")
        case ev.Struck():
            return Line(sentence(event.words), "grim", cue="siren")
        case ev.Moved():
            go = "goes" if len(event.characters) == 1 else "go"
            return Line(f"{names(state, event.characters)} {go} to {place_name(state, event.place)}.")
        case ev.TaskBegan():
            return _scene(state, event)
        case ev.JoinedIn():
            who = names(state, (member.character for member in event.members))
            return Line(f"{who} {'joins' if len(event.members) == 1 else 'join'} in ({event.members[0].level}).")
        case ev.SteppedBack():
            return Line(f"{names(state, event.characters)} {'steps' if len(event.characters) == 1 else 'step'} back.")
        case ev.CalledOff():
            return Line("That is called off, and never happened.", "note")
        case ev.Tossed():
            return _tosses(state, event)
        case ev.Spent():
            return _spent(state, event)
        case ev.Staked():
            return Line(f"{name(state, event.character)} makes it deadly: no toss, and no way back.", "grim")
        case ev.CoinTaken():
            loser, winner = name(state, event.loser), name(state, event.winner)
            return Line(f"{loser} tosses tails, and so loses a coin to {winner}.", "result", cue="coin")
        case ev.Died():
            return _death(state, event)
        case ev.TaskEnded():
            return _outcome(state, event.task, triumph=event.task.big and bool(event.achievers))
        case ev.Bequeathed():
            coins = "coin passes" if event.legacy.coins == 1 else f"{event.legacy.coins} coins pass"
            dead, heir = name(state, event.legacy.character), name(state, event.heir)
            return Line(f"{dead}’s {coins} to {heir}, who now has {event.coins} and cannot die.", cue="coin")
        case ev.Bought():
            buyer, seller = reader.name(event.buyer), reader.name(event.seller)
            return Line(f"{buyer} has nobody left, and takes over {name(state, event.character)} from {seller}.")
        case ev.LegacyClosed():
            out = f"Nobody can spare a character, so {reader.name(event.legacy.seat)} stays on to pose dangers."
            return Line(out, "note") if event.out else None
        case ev.EndProposed():
            return Line(f"{reader.name(event.seat)} says that the story is over.", "note")
        case ev.EndRefused():
            return Line(f"{reader.name(event.seat)} says that it is not over yet.", "note")
        case ev.Ended():
            return Line(sentence(event.words))
        case ev.HeroNamed():
            hero = state.character(event.hero.character)
            why = sentence(event.hero.words) if event.hero.words else wording.record(hero)
            end = (
                f", who gave their life {where(state, hero.place)}"
                if hero.death and hero.death.cause == "sacrifice"
                else ""
            )
            return Line(f"{reader.name(event.hero.seat)}’s hero is {wording.with_occupation(hero)}{end}. {why}".strip())
        case ev.EpilogueBegan():
            return Line(f"Epilogue: {wording.toll(event.lived, event.died)}", "chapter", cue="toll")
        case ev.Remembered():
            one = state.character(event.character)
            return Line(f"{wording.with_occupation(one)} {wording.fate(state, one)}", "story" if one.alive else "grim")
        case ev.CoinsSet():
            return Line(f"{name(state, event.character)} now has {counted(event.coins, 'coin')}.", "note")
        case ev.Revived():
            return Line(f"{name(state, event.character)} is alive after all, with one coin.")
        case ev.HandedOver():
            return Line(f"{reader.name(event.seat)} now plays {name(state, event.character)}.", "note")
        case ev.Relevelled():
            return Line(f"It is {event.level} after all.", "note")
        case _:
            assert_never(event)


def _scene(state: State, event: ev.TaskBegan) -> Line:
    if event.scene in state.unsaid:
        return Line("The X-card has taken back what was said here.", "note")
    task, spot = event.task, where(state, event.place)
    opening = f"{capital(spot)}, {wording.summons(state, task)}"
    level = "" if task.kind == "attack" else f" ({task.lead.level})"
    detail = f" {sentence(task.words)}" if task.words and task.kind != "attempt" else ""
    return Line(f"{opening}{level}.{detail}")


def _tosses(state: State, event: ev.Tossed) -> Line | None:
    """Those with the same result share a sentence. A toss that settles a scene is told with what it brings."""
    standing = event.members[0].standing
    lost = standing is Standing.DOOMED and (event.alone or event.attack)
    if lost or (standing is Standing.THROUGH and event.alone):
        return None
    alike: dict[str, list[int]] = {}
    for member in event.members:
        alike.setdefault(_side(member), []).append(member.character)
    told = (f"{names(state, who)} {'tosses' if len(who) == 1 else 'toss'} {side}." for side, who in alike.items())
    return Line(" ".join(told), "result", cue="coin")


def _side(member: Member) -> str:
    if member.tosses[-1]:
        return "heads"
    if member.standing is Standing.TO_TOSS:
        return "tails, so tricky turns risky"
    if member.standing is Standing.FAILED:
        return "tails: a failure, but only an elementary one"
    return "tails, and it was risky"


def _spent(state: State, event: ev.Spent) -> Line:
    who = name(state, event.character)
    deed = f"Tails would kill {who}, who spends a coin instead" if event.forced else f"{who} spends a coin to succeed"
    others = f", and brings {names(state, event.saved)} through too" if event.saved else ""
    return Line(f"{deed}{others} ({event.left} left).", "result", cue="coin")


def _death(state: State, event: ev.Died) -> Line:
    death = replace(event.death, detail="") if event.death.scene in state.unsaid else event.death
    why = "Tails on a risky toss: " if death.cause in ("task", "danger") else ""
    who = name(state, event.legacy.character)
    return Line(f"{why}{who} dies {where(state, event.place)}, {wording.how(state, death)}.", "grim", cue="toll")


def _outcome(state: State, task: Task, *, triumph: bool) -> Line | None:
    """Nothing where a death, a spent coin or the toss itself has said it all."""
    lead, alone = task.lead, len(task.members) == 1
    if task.kind == "attack":
        said = task.members[1].standing is not Standing.THROUGH
    else:
        fumbled = alone and lead.standing is Standing.FAILED and lead.level is Level.ELEMENTARY and task.tossed
        wiped_out = len(task.standing(Standing.DEAD)) == len(task.members)
        said = fumbled or wiped_out or bool(task.standing(Standing.PAID, Standing.GAVE_LIFE))
    if said and not triumph:
        return None
    heads = alone and lead.tosses[-1:] == (True,)
    line = f"{'Heads. ' if heads else ''}{wording.verdict(state, task)}"
    return Line(line, "result", cue="triumph" if triumph else "coin" if heads else "")
