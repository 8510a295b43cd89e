"""Finds seeds on which a lesson reaches every step and is won, by following its coach.

python -m tests.benchmarks.bench_lessons LESSON [SEEDS [FIRST]]

It judges the lesson's own seed, and then lists those that suit it. The coach often leaves a choice
of aims or guards, so each is also played with those chosen at random: take a seed that holds up,
loses no figure, and has its steps in order with few asides (the dots) between them.
"""

import sys
from random import Random

from skirmish import Battle, load_scenario
from skirmish.lessons import Lesson, course
from tests.lessons.following import fault, follow

PUPILS = 20


def judged(lesson: Lesson, seed: int) -> str:
    battle = Battle(load_scenario(lesson.name), seed)
    remarks = [asked.remark for asked in follow(lesson, battle)]
    served = PUPILS
    if any(len(remark.advice) > 1 for remark in remarks):
        served = sum(not fault(lesson, seed, Random(pupil)) for pupil in range(PUPILS))
    said = [remark.step for remark in remarks]
    steps = " ".join(str(lesson.steps.index(s) + 1) if s in lesson.steps else "." for s in said)
    own = (figure for figure in battle.state.figures.values() if figure.side == "red")
    lost = sum(figure.beaten for figure in own)
    return f"seed {seed}: suits {served} of {PUPILS} pupils; loses {lost}; steps {steps}"


def main(name: str, seeds: int = 1000, first: int = 0) -> int:
    lesson = next((lesson for lesson in course() if lesson.name.startswith(name)), None)
    if lesson is None:
        sys.exit(f"Name one of: {', '.join(lesson.name for lesson in course())}.")
    wrong = fault(lesson, lesson.seed)
    print("Its own", f"seed fails: {wrong}" if wrong else judged(lesson, lesson.seed), flush=True)
    for seed in range(first, first + seeds):
        if not fault(lesson, seed):
            print(judged(lesson, seed), flush=True)
    return bool(wrong)


if __name__ == "__main__":
    name, *numbers = sys.argv[1:] or ["?"]
    sys.exit(main(name, *map(int, numbers)))
