"""How a learning run stands, in the plain words of the learning strip."""

from xolemas.session.training.run_figures import opponent_words
from xolemas.session.training.snapshot import PauseReason, RunSnapshot
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas_core.model import PREY_KINDS, RecoachingPolicy, Settings
from xolemas_core.model.objective_wording import opening, prey_words, winner_words
from xolemas_core.model.opponent_wording import ONE_GAME, prey_with
from xolemas_core.model.stakes import Stakes
from xolemas_core.model.wording import counted
from xolemas_core.study.progress_wording import catch_verb, in_a_hundred

_PLAINER = {
    ONE_GAME: "always from the same start",
    f"against {prey_with(*PREY_KINDS)}, from anywhere": "against many styles of play and starts",
}
_RESUMING = {
    RecoachingPolicy.REEVALUATE: "Resume goes on from here",
    RecoachingPolicy.KEEP_SHARE: "Resume keeps only the best teams",
    RecoachingPolicy.RESTART: "Resume starts afresh",
}


def standing(snapshot: RunSnapshot) -> str:
    """Return one short sentence on how the best team does."""
    level, score = snapshot.scenario.level, snapshot.score
    if not snapshot.generation and snapshot.scenario.has_varied_games:
        return "This is the first try"
    team = "the best team" if snapshot.generation else "the first try"
    prey, verb, turns = (
        prey_words(level),
        catch_verb(level),
        counted(round(score.mean_turns), "turn"),
    )
    if level.prey_wins and score.games > 1:
        share = in_a_hundred(score.prey_rate)
        if snapshot.favours_prey:
            return opening(f"{winner_words(level)} wins about {share} of 100 games")
        return opening(f"{team} stops {winner_words(level)} in about {100 - share} of 100 games")
    if score.prey_wins:
        return opening(
            f"{winner_words(level)} wins" + f" against {team}" * (not snapshot.favours_prey)
        )
    if snapshot.favours_prey:
        if score.all_won or score.games == 1:
            return opening(f"{prey} lasts {turns}" if score.wins else f"{prey} gets away")
        return opening(f"{prey} gets away in about {in_a_hundred(1 - score.rate)} of 100 games")
    if not score.wins:
        return opening(f"{team} does not {verb} {prey} yet")
    does = f"{verb}es" if verb.endswith("ch") else f"{verb}s"
    if not score.all_won:
        return opening(f"{team} {does} {prey} in about {in_a_hundred(score.rate)} of 100 games")
    always = "always " * (score.games > 1)
    return opening(f"{team} {always}{does} {prey}{', in about' if always else ' in'} {turns}")


def phase_words(run: TrainingRun, settings: Settings) -> str:
    """Return what learning is doing, and which games its figure is about."""
    snapshot = run.snapshot
    if run.phase is RunPhase.WAITING:
        return "Getting ready. Learning starts by itself"
    if not snapshot:
        return "Learning…" if run.is_active else "Press Learn, and watch the team improve"
    if run.phase is RunPhase.PAUSED and snapshot.comparison:
        return f"Paused, and scored again with your change. {_RESUMING[settings.recoaching]}"
    paused = "Finished" if snapshot.has_ended else "Paused"
    doing = {RunPhase.RUNNING: "Learning", RunPhase.STOPPED: "Stopped"}.get(run.phase, paused)
    if not snapshot.generation:
        return doing
    if run.phase is RunPhase.RUNNING:
        doing += f", {100 * snapshot.generation // max(snapshot.limit, snapshot.generation)}% done"
    whom = opponent_words(snapshot)
    return f"{doing} · {_PLAINER.get(whom, whom)}"


def is_ready_to_play(run: TrainingRun) -> bool:
    """Return whether learning has come to its end, with a team that is worth a game."""
    if not (snapshot := run.snapshot) or run.phase is not RunPhase.PAUSED or not snapshot.has_ended:
        return False
    return bool(Stakes.of(snapshot.scenario.level).held(snapshot.score)) or snapshot.favours_prey


def next_step(run: TrainingRun, is_breakthrough_on_show: bool) -> str:
    """Return the latest breakthrough or, once learning has ended, what can be done next."""
    if not (snapshot := run.snapshot):
        return ""
    if run.phase is RunPhase.PAUSED and snapshot.halt is PauseReason.SUCCEEDED:
        return "A team has won. To go further, tick Keep improving in Details, and press Resume."
    if is_ready_to_play(run):
        return "Learning has finished. Try this team yourself, or press Resume to learn more."
    if run.phase is RunPhase.PAUSED and snapshot.halt is PauseReason.AT_LIMIT:
        return "Coach the hunters where it goes wrong, or press Resume to learn more."
    if run.phase is RunPhase.RUNNING and not snapshot.generation:
        return "Learning tries small changes to this team, and keeps those that do better."
    if is_breakthrough_on_show:
        return "They have learned something new. Watch what they do now."
    if snapshot.breakthroughs:
        return f"Latest breakthrough: {snapshot.breakthroughs[-1].line}"
    if run.phase is RunPhase.RUNNING:
        return "Change the coaching at any time: learning pauses for you."
    return ""
