// The frame of frame.js, through the C# package. Its arguments are the project's file and the names to read.
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using Tickloom;

static class Frame
{
    static void Main(string[] args)
    {
        var game = new Game(File.ReadAllText(args[0]), new GameOptions { Parameters = { ["Bot"] = "1" } });
        game.Advance(86400000);
        var letters = new char[64];
        var watch = new Stopwatch();
        for (int round = 0; round < 2; round++)
        {
            watch.Restart();
            for (int frame = 0; frame < 1200; frame++)
            {
                game.Advance(1000.0 / 60);
                while (game.NextEvent(out GameEvent happened)) continue;
                for (int i = 1; i < args.Length; i++) game.Write(args[i], letters);
            }
        }
        Console.WriteLine((watch.Elapsed.TotalMilliseconds * 1000 / 1200).ToString(CultureInfo.InvariantCulture));
    }
}
