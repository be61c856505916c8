#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Xolemas
{
    /// <summary>Plays one game in step with a scene.</summary>
    /// <remarks>
    /// A turn has two halves. At its start all choose, on another thread, and their objects set
    /// out. At its end the moves land and are judged, so a player whom the game moves can dodge in
    /// between. While the team chooses, this thread changes nothing in the world.
    /// </remarks>
    sealed class Session
    {
        // A turn that is late is made up for, by at most so many seconds.
        const float MostDelay = 0.5f;

        readonly XolemasTeam team;
        readonly SceneLevel level;
        readonly GameSetup setup;
        readonly Action<Runtime.GameEvent, GameObject?, GameObject?> react;
        readonly Runtime.EventWatch watch;
        readonly ArrowKeys keys = new ArrowKeys();
        readonly Character? player;
        // Without any prey, the hunters go their rounds, and have not won.
        readonly bool hasPrey;
        List<(Vector2Int Cell, bool IsWall)> wallsToSet = new();
        BackgroundJob? choosing;
        bool hasChosen, isStopped;
        // In turns.
        double clock;
        int playsUntil;

        public Session(
            XolemasTeam team, GameSetup setup, SceneLevel level,
            Action<Runtime.GameEvent, GameObject?, GameObject?> react)
        {
            (this.team, this.setup, this.level, this.react) = (team, setup, level, react);
            foreach (var agent in World.Agents)
            {
                if (setup.ObjectOf(agent.Number) is not { } own) continue;
                string[] rules = setup.RulesOf(agent.Number);
                // It may have been destroyed while the game was set up.
                if (own == null) Runtime.TakeOff(World, agent);
                else Characters.Add(new Character(agent, own, World.Grid, level, rules));
            }
            player = Characters.Find(one => one.Object == team.player);
            hasPrey = Characters.Any(one => one.Agent.IsPrey);
            watch = Runtime.WatchEvents(World);
        }

        public Runtime.World World => setup.World;

        /// <summary>Those that have an object.</summary>
        public List<Character> Characters { get; } = new();

        /// <summary>The turns that have ended.</summary>
        public int Turn { get; private set; }
        public bool IsOver { get; private set; }
        public string Winner { get; private set; } = "";

        /// <summary>Nothing more happens, even if an event's listener calls this.</summary>
        public void Stop() => isStopped = true;

        /// <summary>Lets one more turn be played while paused.</summary>
        public void AllowTurn() => playsUntil = Math.Max(playsUntil, Turn) + 1;

        /// <summary>Opens or closes a cell before the next turn.</summary>
        public void SetWall(Vector3 at, bool isWall)
        {
            wallsToSet.AddRange(level.TakeChanges());
            wallsToSet.Add((level.CellAt(at), isWall));
        }

        public List<(string Kind, Vector3 Position)> ItemsLeft() => World.Items
            .Where(one => one.IsLeft)
            .Select(one => (World.Scenario.Kinds[one.Group.Kind], level.PositionOf(one.X, one.Y)))
            .ToList();

        /// <summary>
        /// Lets time pass. A turn that is not chosen by the deadline goes on in the background.
        /// </summary>
        public void Advance(float seconds, Deadline deadline)
        {
            double limit = team.paused ? Math.Max(clock, playsUntil)
                : Turn + 1 + Math.Max(MostDelay * team.turnsPerSecond, 1);
            clock = Math.Min(clock + seconds * team.turnsPerSecond, limit);
            keys.Listen();
            foreach (var character in Characters) character.Follow(IsMovedByGame(character), clock);
            while (!isStopped && !IsOver && PlayOn(deadline)) { }
            if (!isStopped) Show(clock);
        }

        // Does what is due next, and returns whether more may follow in this frame.
        bool PlayOn(Deadline deadline)
        {
            if (choosing != null)
            {
                if (!choosing.HasFinished(deadline)) return false;
                choosing = null;
                SetOut();
                return true;
            }
            if (JudgeScene()) return true;
            if (hasChosen && clock >= Turn + 1) Land();
            else if (!hasChosen && (!team.paused || Turn < playsUntil)) Choose();
            else return false;
            return true;
        }

        bool IsMovedByGame(Character character)
        {
            if (character != player) return character.Agent.Traits.IsObstacle;
            if (team.playerControl != XolemasTeam.Mover.Automatic)
                return team.playerControl == XolemasTeam.Mover.YourGame;
            return character.IsFree || character.WasMoved || character.HasScript;
        }

        // Judges the next thing that the game did to an object, and returns whether there was one.
        bool JudgeScene()
        {
            foreach (var character in Characters)
            {
                var agent = character.Agent;
                if (!agent.IsPresent) continue;
                // The game may have taken it over in the middle of a step.
                if (character.IsFree && agent.Action != Runtime.Stay) Runtime.HoldStill(agent);
                if (!character.IsInScene) Runtime.Withdraw(World, watch, agent);
                else if (!character.Entered.TryDequeue(out var cell)) continue;
                else if (!agent.Traits.IsObstacle) Runtime.MoveFreely(World, agent, cell.x, cell.y);
                else Runtime.PlaceAgent(World, agent, cell.x, cell.y, agent.Facing);
                TellEvents(isTurnOver: false);
                return true;
            }
            return false;
        }

        void Choose()
        {
            foreach (var character in Characters) GiveOrder(character);
            wallsToSet.AddRange(level.TakeChanges());
            var walls = wallsToSet;
            wallsToSet = new();
            bool wantsViews = team.debugCones;
            choosing = new BackgroundJob(() =>
            {
                foreach (var (cell, isWall) in walls)
                    Runtime.ChangeWall(World.Grid, cell.x, cell.y, isWall);
                Runtime.ChooseMoves(World);
                if (wantsViews) Characters.ForEach(one => one.FindView());
            });
        }

        void GiveOrder(Character character)
        {
            var agent = character.Agent;
            if (!agent.IsPresent || agent.Traits.IsObstacle) return;
            if (character.IsFree) Runtime.HoldStill(agent);
            else if (character.Told != Runtime.None) agent.Told = character.Told;
            else if (character == player && team.playerControl != XolemasTeam.Mover.ItsBrain
                && agent.Wait == 0 && agent.Told == Runtime.None)
                agent.Told = keys.TakeAction(World, agent);
            character.Told = Runtime.None;
        }

        void SetOut()
        {
            hasChosen = true;
            bool[] willLand = Runtime.MovesThatWillLand(World);
            foreach (var character in Characters)
                character.SetOut(Turn, willLand[character.Agent.Number]);
            TellEvents(isTurnOver: false);
        }

        void Land()
        {
            Runtime.LandMoves(World);
            hasChosen = false;
            Turn++;
            foreach (var character in Characters) character.Land(isCutShort: false);
            Show(Turn);
            TellEvents(isTurnOver: true);
            if (!isStopped) team.turnPlayed.Invoke(Turn);
        }

        void Show(double time)
        {
            foreach (var character in Characters) character.Show(time, team.facing);
        }

        // The runtime's own end comes too early here: as the last turn begins, or for lack of prey.
        void TellEvents(bool isTurnOver)
        {
            var events = Runtime.NewEvents(World, watch);
            events.RemoveAll(one => one.Kind == Runtime.EndEvent);
            Winner = hasPrey ? Runtime.WinningSide(World) : "";
            IsOver = Winner != "" || (isTurnOver && Turn >= World.Scenario.Turns);
            if (IsOver)
            {
                foreach (var character in Characters) character.Land(isCutShort: true);
                events.Add(new Runtime.GameEvent(
                    Runtime.EndEvent, Runtime.None, Runtime.None, Winner, 0, 0));
            }
            foreach (var one in events)
            {
                if (one.Kind == Runtime.CaughtEvent)
                    Characters.Find(it => it.Agent.Number == one.Agent)!.Release();
                if (!isStopped) react(one, setup.ObjectOf(one.Agent), setup.ObjectOf(one.Other));
            }
        }
    }
}
