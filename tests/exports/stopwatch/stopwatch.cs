// Prints the microseconds that each recorded board's moves take.

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Xolemas;

static class Timing
{
    static void Main()
    {
        var brain = new Brain(File.ReadAllText("brain_data.json"));
        var names = Json.Parse(File.ReadAllText("brain_data.json"))["agents"].Map(agent => agent["name"].Text);
        var calls = Json.Parse(File.ReadAllText("self_test_data.json"))["calls"].Items;
        for (int first = 0; first < calls.Count; first++)
        {
            if (calls[first].Items[0].Text != "board") continue;
            int[] poses = calls[first].Ints;
            var board = Enumerable.Range(0, poses.Length / 4)
                .ToDictionary(n => names[poses[4 * n + 1]], n =>
                    new Spot(poses[4 * n + 2], poses[4 * n + 3], poses[4 * n + 4]));
            var asked = calls.Skip(first + 2).TakeWhile(call => call.Items[0].Text == "move")
                .Select(call => names[call.Ints[1]]).ToArray();
            var watch = Stopwatch.StartNew();
            foreach (string name in asked) brain.Move(name, board);
            Console.WriteLine($"took {(watch.Elapsed.Ticks + 5) / 10}");
        }
    }
}
