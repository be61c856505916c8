// Replays decisions that XOLEMAS recorded, for the folders given or else the present one. Keep it out of your game.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Xolemas
{
    static class SelfTest
    {
        static int Main(string[] folders) => (folders.Length > 0 ? folders : new[] { "." }).Count(Fails) > 0 ? 1 : 0;

        static bool Fails(string folder)
        {
            string data = File.ReadAllText(Path.Combine(folder, "brain_data.json"));
            var record = Json.Parse(File.ReadAllText(Path.Combine(folder, "self_test_data.json")));
            var draws = new Queue<double>(record["draws"].Map(draw => (double)draw.Number / (1L << 53)));
            var brain = new Brain(data, () => draws.Count > 0 ? draws.Dequeue() : 0);
            var names = Json.Parse(data)["agents"].Map(agent => agent["name"].Text);
            var board = new Dictionary<string, Spot>();
            var verdicts = new List<bool>();
            foreach (var call in record["calls"].Items)
            {
                int[] values = call.Ints;
                switch (call.Items[0].Text)
                {
                    case "reset": brain.Reset(); break;
                    case "tick": brain.Tick(board); break;
                    case "wall": brain.SetWall(values[1], values[2], call.Items[3].IsTrue); break;
                    case "move": verdicts.Add(brain.Move(names[values[1]], board) == call.Items[2].Text); break;
                    case "duration":
                        double turns = brain.Duration(names[values[1]], call.Items[2].Text);
                        verdicts.Add((int)(turns * 100 + 0.25) == values[3]);
                        break;
                    case "pixel":
                        var cell = new Spot(values[3], values[4]);
                        brain.ToPixel(cell, out float x, out float y);
                        bool isFound = brain.ToCell(values[1], values[2]).Equals(cell);
                        verdicts.Add(isFound && brain.ToCell(x, y).Equals(cell));
                        break;
                    case "board":
                        board.Clear();
                        for (int at = 1; at < values.Length; at += 4)
                            board[names[values[at]]] = new Spot(values[at + 1], values[at + 2], values[at + 3]);
                        break;
                }
            }
            Console.WriteLine($"{verdicts.Count(agrees => agrees)} of {verdicts.Count} answers agree with XOLEMAS");
            return verdicts.Contains(false);
        }
    }
}
