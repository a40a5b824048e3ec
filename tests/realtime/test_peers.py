"""What the worker's end of a link does with a socket that its inbox has no room for."""

from lobby.core.messages import Disconnect, HangUp, Identify
from lobby.protocol.refusals import Close
from lobby.realtime.bus.envelopes import ToWorker
from lobby.realtime.bus.peers import Peers


class RecordingBroker:
    remote = False

    def __init__(self):
        self.sent = []

    async def send(self, channel, message):
        self.sent.append(message["body"].deliveries)


async def test_a_socket_that_is_turned_away_costs_no_envelope_and_no_place_in_the_inbox():
    broker, inbox = RecordingBroker(), []
    first, second = Identify("link.1", "home"), Identify("link.2", "home")

    def offer(message):
        if message != second:
            inbox.append(message)
        return message != second

    peers = Peers(broker, 1, offer, str)
    await peers.receive(ToWorker("link", "web", 0, []))
    await peers.receive(ToWorker("link", "web", 1, [first, second]))
    assert broker.sent == [[]]
    await peers.heartbeat()
    await peers.heartbeat()
    assert broker.sent == [[], [HangUp("link.2", Close.RECONNECT)], []]
    await peers.receive(ToWorker("link", "web", 2, [Disconnect("link.2"), Disconnect("link.1")]))
    assert inbox == [first, Disconnect("link.1")]
