from tests.support.client import Group, heard
from tests.support.server import Server


def test_a_move_that_was_answered_survives_sigkill_and_is_not_made_twice(tmp_path):
    with Server(tmp_path) as server:
        group = Group(server)
        for _ in range(90):
            group.step()
        move = group.move(2, "table.say", text="Still here")
        answer = group.post("/moves", 2, move).json()
        before = group.lasting()
        server.restart()
        assert group.lasting() == before
        assert group.post("/moves", 2, move).json() == answer
        assert group.lasting() == before


def test_the_clock_runs_with_neither_the_host_nor_a_screen_and_goes_on_from_where_it_stopped(tmp_path):
    with Server(tmp_path) as server:
        group = Group(server)
        while not group.look()["clocks"]:
            assert group.step()
        server.stop()
        server.start()
        assert not group.look()["clocks"][0]["running"]
        with group.socket(3) as phone:
            clock = heard(phone, "snapshot")["clocks"][0]
            assert clock["running"]
            while clock["left"] > clock["seconds"] - 0.5:
                phone.send('{"type": "ping"}')
                clock = heard(phone, "pong")["clocks"][0]
        assert server.stop() == 0
        server.start()
        assert clock["seconds"] - 120 < group.look()["clocks"][0]["left"] <= clock["left"]
