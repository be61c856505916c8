// Replays games that XOLEMAS recorded, for the folders given or else the present one.
// Keep it out of your game.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Xolemas
{
    static class SelfTest
    {
        static int Main(string[] folders) =>
            (folders.Length > 0 ? folders : new[] { "." }).Count(Fails) > 0 ? 1 : 0;

        static Dictionary<string, Spot> BoardOf(string[] names, int[] values, int first)
        {
            var board = new Dictionary<string, Spot>();
            for (int at = first; at < values.Length; at += 4)
                board[names[values[at]]] = new Spot(values[at + 1], values[at + 2], values[at + 3]);
            return board;
        }

        static bool Fails(string folder)
        {
            string data = File.ReadAllText(Path.Combine(folder, "brain_data.json"));
            var record = Json.Parse(File.ReadAllText(Path.Combine(folder, "self_test_data.json")));
            var draws = new Queue<long>(record["draws"].Map(draw => draw.Number));
            Func<double> random = () => draws.Count > 0 ? (double)draws.Dequeue() / (1L << 53) : 0;
            var brain = new Brain(data, random);
            var game = new Game(data, random: random);
            var names = Json.Parse(data)["agents"].Map(agent => agent["name"].Text);
            var board = new Dictionary<string, Spot>();
            var verdicts = new List<bool>();
            foreach (var call in record["calls"].Items)
            {
                int[] values = call.Ints;
                string[] words = call.Map(item => item.Text);
                switch (words[0])
                {
                    case "game": game = new Game(data, BoardOf(names, values, 1), random); break;
                    case "step":
                        var told = new Dictionary<string, string>();
                        for (int at = 1; at < values.Length; at += 2)
                            told[names[values[at]]] = words[at + 1];
                        game.Step(told);
                        break;
                    case "shows":
                        var wanted = BoardOf(names, values, 4);
                        verdicts.Add(game.Turn == values[1] && game.IsOver == (values[2] != 0)
                            && (game.Winner ?? "") == words[3] && game.Board.Count == wanted.Count
                            && game.Board.All(wanted.Contains));
                        break;
                    case "taken": verdicts.Add(game.ItemsTaken() == values[1]); break;
                    case "items":
                        var listed = Enumerable.Range(0, values.Length / 3).Select(
                            item => new LooseItem(values[3 * item + 1], values[3 * item + 2], words[3 * item + 3]));
                        verdicts.Add(game.ItemsLeft().SequenceEqual(listed));
                        break;
                    case "take": brain.TakeItem(values[1], values[2]); break;
                    case "noticed": verdicts.Add(brain.ItemsTaken() == values[1]); break;
                    case "mind":
                        string who = names[values[1]];
                        verdicts.Add((game.MoodOf(who) ?? "") == words[2]
                            && game.HeadingOf(who) == words[3] && game.RuleOf(who) == values[4]);
                        break;
                    case "sees":
                        bool sees = game.Sees(names[values[1]], values[2], values[3]);
                        verdicts.Add(sees == (values[4] != 0));
                        break;
                    case "can":
                        bool answer = values[3] != 0;
                        verdicts.Add(game.CanMove(names[values[1]], words[2]) == answer
                            && brain.CanMove(names[values[1]], words[2], game.Board) == answer);
                        break;
                    case "reset": brain.Reset(); break;
                    case "board": board = BoardOf(names, values, 1); break;
                    case "tick": brain.Tick(board); break;
                    case "wall": brain.SetWall(values[1], values[2], values[3] != 0); break;
                    case "move": verdicts.Add(brain.Move(names[values[1]], board) == words[2]); break;
                    case "duration":
                        double turns = brain.Duration(names[values[1]], words[2]);
                        verdicts.Add((int)(turns * 100 + 0.25) == values[3]);
                        break;
                    case "pixel":
                        var cell = new Spot(values[3], values[4]);
                        brain.ToPixel(cell, out float x, out float y);
                        bool isFound = brain.ToCell(values[1], values[2]).Equals(cell);
                        verdicts.Add(isFound && brain.ToCell(x, y).Equals(cell));
                        break;
                }
            }
            int agreed = verdicts.Count(agrees => agrees);
            Console.WriteLine($"{agreed} of {verdicts.Count} answers agree with XOLEMAS");
            return agreed < verdicts.Count;
        }
    }
}
