"""A table for SAMSARA, with a hero and a foe."""

from tableside import systems
from tableside.systems.samsara.contest import actors, aftermath, contests
from tableside.systems.samsara.records import Actor, Contest
from tableside.table.core.messages import say
from tests.table.play import Play


class Table(Play):
    def __init__(self):
        super().__init__(systems.game("samsara"))
        self.ann, self.foe = self.add("Ann", hero=True, points=3), self.add("Warden", rating=0, points=2)

    def set_up(self, first=None, second=None, **terms):
        sides = Actor(who=first or self.ann), Actor(who=second or self.foe)
        return contests.proposed(self.state, *sides, "physical").but(**terms)

    def begin(self, face, visibility=None, kind="contest", **terms):
        return self.roll(self.plan(self.set_up(**terms).next_roll(kind)), face, visibility=visibility)

    def go_on(self, *faces):
        for face in faces:
            self.roll(self.plan(self.now.next_roll()), face)
        return self.last

    def end(self, loser=None, picks=None):
        self.do(aftermath.end_contest, self.now.id, loser, "gives_up", picks or {})

    @property
    def now(self):
        return self.state.all(Contest)[-1]

    @property
    def checks(self):
        return [actors.checks_of(self.state, who).held for who in (self.ann, self.foe)]

    @property
    def shown(self):
        return [say(figure.meters[0].value) for figure in self.view.order]

    def severe(self, who):
        return actors.severe_of(self.state, who).spheres
