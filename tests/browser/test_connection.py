"""A phone's link to the table drops, lags, dies and comes back."""

import json
import time

from playwright.sync_api import expect

from tests.support.browser import SERVER_DIED, control, press

GAME = "safety-in-numbers"


class Wire:
    """Stands in a page's socket, and can hold back what passes in either direction."""

    def __init__(self, page):
        self.up = self.down = True
        self.sent = []
        self._held = []
        page.route_web_socket("**/live", self._connect)
        page.reload()

    def _connect(self, socket):
        server = socket.connect_to_server()

        def upward(message):
            self.sent.append(json.loads(message))
            if self.up:
                server.send(message)

        socket.on_message(upward)
        server.on_message(lambda message: socket.send(message) if self.down else self._held.append((socket, message)))

    @property
    def moves(self):
        return [message["id"] for message in self.sent if "offer" in message]

    def release(self):
        self.down = True
        for socket, message in self._held:
            socket.send(message)


def say(page, text):
    press(page, "Story")
    page.get_by_label("Say to everyone").fill(text)
    press(page, "Send")


def times_said(group, text):
    return sum(text in line["text"] for line in group.snapshot()["chronicle"])


def test_a_move_made_while_the_server_is_down_arrives_and_every_page_recovers_unaided(devices, server):
    devices.expect_errors(SERVER_DIED)
    group = devices.table(GAME, ["Ann"], unseen=["Bo"])
    ann, screen = group.phones[0], group.screen()
    server.kill()
    expect(screen.get_by_role("alert")).to_contain_text("Connection lost")
    say(ann, "Is anyone there?")
    expect(ann.locator(".trouble")).to_contain_text("Your move is kept")
    expect(ann.get_by_role("dialog")).to_contain_text("Offline")
    server.start()
    group.settle()
    expect(screen.locator(".recent")).to_contain_text("Is anyone there?")
    expect(screen.get_by_role("alert")).to_have_count(0)
    assert times_said(group, "Is anyone there?") == 1


def test_a_move_whose_answer_was_lost_is_sent_again_after_a_reload_and_happens_once(devices):
    group = devices.table(GAME, ["Ann"], unseen=["Bo"])
    ann, screen = group.phones[0], group.screen()
    wire = Wire(ann)
    group.settle()
    wire.down = False
    say(ann, "Only once")
    expect(screen.locator(".recent")).to_contain_text("Only once")
    wire.down = True
    ann.reload()
    group.settle()
    assert len(wire.moves) >= 2
    assert len(set(wire.moves)) == 1
    assert times_said(group, "Only once") == 1


def test_a_link_that_dies_without_closing_is_admitted_and_catches_up_when_the_page_is_seen(devices):
    group = devices.table(GAME, ["Ann"], unseen=["Bo"])
    ann = group.phones[0]
    ann.clock.install()
    wire = Wire(ann)
    group.settle()
    wire.up = wire.down = False
    ann.clock.run_for(10_000)
    expect(ann.get_by_role("alert")).to_contain_text("Connection lost")
    ann.clock.pause_at(ann.evaluate("Date.now()") / 1000 + 60)

    saying = next(offer for offer in group.snapshot(group.unseen[0])["offers"] if offer["action"] == "table.say")
    group.request(
        "POST", "/moves", group.unseen[0], json={"id": "1", "offer": saying["id"], "args": {"text": "Hello?"}}
    )
    wire.up = wire.down = True
    ann.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ann.locator(".latest")).to_contain_text("Hello?")
    expect(ann.get_by_role("alert")).to_have_count(0)


def test_three_taps_on_a_slow_link_are_heard_at_once_and_sent_once(devices):
    group = devices.table(GAME, ["Ann"], unseen=["Bo"], start=False)
    ann = group.phones[0]
    wire = Wire(ann)
    group.settle()
    wire.down = False
    start = control(ann, "table.start")
    start.click()
    assert start.get_attribute("aria-busy") == "true"
    start.click()
    start.click()
    wire.release()
    group.settle()
    assert len(set(wire.moves)) == 1
    assert group.snapshot()["status"] == "playing"
    expect(ann.locator(".notice")).to_have_count(0)


def test_the_moves_of_others_leave_typing_focus_and_scroll_alone(devices):
    group = devices.table(GAME, ["Ann"], unseen=["Bo"], start=False)
    ann = group.phones[0]
    ann.locator("main").evaluate("main => { main.scrollTop = 150 }")
    press(ann, "Story", "Whisper")
    box = ann.get_by_label("What is said")
    box.press_sequentially("Half a sentence")
    box.press("ArrowLeft")
    whisper = ann.locator("[data-form] [type=submit]")

    # One more player changes the whisper's terms, and so its id.
    group.request("POST", "/seats", json={"name": "Cy"})
    group.move(group.unseen[0], "table.say", text="Something else")
    expect(ann.get_by_label("Cy", exact=True)).to_be_attached()
    expect(box).to_be_focused()
    assert box.evaluate("box => [box.value, box.selectionStart]") == ["Half a sentence", 14]
    assert ann.locator("main").evaluate("main => main.scrollTop") == 150

    whisper.click()
    group.settle()
    assert "Half a sentence" in group.snapshot(group.unseen[0])["chronicle"][-1]["text"]
    assert times_said(group, "Half a sentence") == 0


def test_a_refusal_names_its_cause_and_keeps_what_was_typed(devices):
    group = devices.table(GAME, ["Ann"], unseen=["Bo"], start=False)
    ann = group.phones[0]
    press(ann, "Menu", "Change your name")
    ann.get_by_label("Your name", exact=True).last.fill("bo")
    ann.keyboard.press("Enter")
    expect(ann.locator(".notice")).to_contain_text("already called")
    expect(ann.get_by_role("textbox")).to_have_value("bo")


def test_a_burst_of_updates_is_drawn_once_and_a_page_that_gets_no_frames_is_drawn_too(devices):
    group = devices.table(GAME, ["Ann"], unseen=["Bo"])
    ann = group.phones[0]
    ann.add_init_script("window.WebSocket = class extends WebSocket { send(text) { window.socket = this; } }")
    ann.reload()
    group.settle()
    ann.evaluate("dispatchEvent(new Event('online'))")  # It pings, which hands over the socket.
    burst = """async (first) => {
      const drawn = new MutationObserver((changes) => { window.draws += changes.length; });
      drawn.observe(document.documentElement, { attributeFilter: ["data-version"] });
      window.draws = 0;
      for (let version = first; version < first + 300; version++) {
        const chronicle = [{ id: version, text: `Line ${version}`, kind: "story" }];
        socket.onmessage({ data: JSON.stringify({ type: "update", version, chronicle }) });
        await null;
      }
      while (document.documentElement.dataset.version < first + 299) await new Promise((done) => setTimeout(done));
      drawn.disconnect();
      return window.draws;
    }"""
    assert ann.evaluate(burst, 1000) == 1
    expect(ann.get_by_role("log")).to_contain_text("Line 1299")
    ann.evaluate("Object.defineProperty(window, 'requestAnimationFrame', { value: () => 0 }) && null")
    ann.evaluate(burst, 2000)
    expect(ann.locator(".latest")).to_have_text("Line 2299")


def test_a_phone_whose_clock_is_ten_minutes_off_shows_the_same_time_as_the_rest(devices):
    group = devices.table("night-out", ["Ann"], unseen=["Bo", "Cy"])
    ann = group.phones[0]
    group.play_until(lambda snapshot: any(clock["left"] > 900 for clock in snapshot["clocks"]))
    ann.clock.set_system_time(time.time() + 600)
    ann.reload()
    group.settle()
    ann.clock.set_system_time(time.time() + 1200)
    shown = ann.locator(".top .clock-time").first
    expect(shown).not_to_have_text(shown.inner_text())
    minutes, seconds = map(int, shown.inner_text().split(":"))
    assert abs(minutes * 60 + seconds - group.snapshot()["clocks"][0]["left"]) < 60


def test_a_button_is_held_back_for_others_and_the_tail_of_a_double_tap_answers_nothing(devices):
    def hold_the_start(socket):
        start = '"action":"table.start"'
        socket.connect_to_server().on_message(lambda message: socket.send(message.replace(start, f'"hold":3,{start}')))

    group = devices.table(GAME, ["Ann"], unseen=["Bo"], start=False, holds=True)
    ann = group.phones[0]
    ann.route_web_socket("**/live", hold_the_start)
    ann.clock.pause_at(time.time() + 3600)
    ann.reload()
    button = control(ann, "table.start")
    expect(button).to_have_attribute("data-held", "3")
    button.dispatch_event("click")
    ann.clock.run_for(3100)
    expect(button).to_be_enabled()
    button.dispatch_event("click", {"detail": 2})
    assert button.get_attribute("aria-busy") is None
    assert group.snapshot()["status"] == "lobby"
    button.dispatch_event("click")
    expect(ann.locator(".invite")).to_have_count(0)
    assert group.snapshot()["status"] == "playing"
