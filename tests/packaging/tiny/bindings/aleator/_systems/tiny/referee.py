"""The tiny game's one order."""

from aleator._systems.common.grammar import Grammar, amount
from aleator._systems.common.referee import Referee, Reply

GRAMMAR = Grammar()


@GRAMMAR.form("send 3", "send <#men>")
def send(men):
    return {"men": amount(men)}


class TinyReferee(Referee):
    def first_state(self):
        return self.stored()

    def stored(self):
        return {"game": self.match.state()}

    def examples(self, seat):
        yield from GRAMMAR.examples()

    def read_orders(self):
        self.given = {}
        for line in self.desk.orders:
            with self.desk.reading(line):
                self.given[line.seat] = line, GRAMMAR.read(line.text)

    def answer(self):
        seat = self.match.pending()["seat"]
        if seat not in self.given:
            return Reply.COMPUTER if self.desk.computer_plays(seat) else {"men": 0}
        line, action = self.given[seat]
        if fault := self.fault(action):
            self.desk.refuse(line, fault)
            self.desk.settle()
        return action


REFEREE = TinyReferee
