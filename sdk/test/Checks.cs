// Follows golden.js's script with the C# package, and then checks the rest of it on the starter example.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading;
using Tickloom;

static class Checks
{
    static string starter;

    static void Main(string[] args)
    {
        if (args[0] == "follow")
        {
            Follow(args[1]);
            return;
        }
        starter = File.ReadAllText(args[1]);
        AFrameAllocatesNothing();
        ErrorsHaveCodes();
        TheRuntimeKeepsItsSignals();
        APlaythroughKeepsToTheClock();
#if UNITY
        TheSamplePlays();
#endif
    }

    static void Follow(string script)
    {
        string project = null;
        Game game = null;
        foreach (string[] fields in File.ReadLines(script).Select(line => line.Split('\t')))
        {
            switch (fields[0])
            {
                case "open":
                    var options = new GameOptions { Seed = ulong.Parse(fields[2]) };
                    for (int i = 3; i < fields.Length; i += 2) options.Parameters[fields[i]] = fields[i + 1];
                    game = new Game(project = fields[1], options);
                    break;
                case "reload": using (Game old = game) game = new Game(project, save: old.Save()); break;
                case "advance": game.Advance(double.Parse(fields[1], CultureInfo.InvariantCulture)); break;
                case "apply": game.Apply(fields[1]); break;
                default: Console.WriteLine(Regex.Match(game.State(), "\"hash\":\"(\\w+)").Groups[1]); break;
            }
        }
    }

    static void Same(object got, object want)
    {
        if (!Equals(got, want)) throw new Exception($"got {got}, want {want}");
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T thrown) { return thrown; }
        throw new Exception("no " + typeof(T).Name);
    }

    static long Allocated(Action frame)
    {
        frame();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 300; i++) frame();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void AFrameAllocatesNothing()
    {
        DateTimeOffset now = DateTimeOffset.UtcNow;
        var letters = new char[64];
        using (var play = new Playthrough(starter, null, clock: () => now = now.AddMilliseconds(16)))
        {
            Game game = play.Game;
            Same(Allocated(() =>
            {
                play.Update();
                game.Number("Gold");
                game.Is("Mine.affordable");
                game.Write("Gold", letters);
                game.Text("Mine.price");
            }), 0L);
            Same(new string(letters, 0, game.Write("Gold", letters)), "14.8");
            // The count does see a string.
            Same(Allocated(() => game.State()) > 0, true);
        }
    }

    static void ErrorsHaveCodes()
    {
        Same(Throws<TickloomException>(() => new Game("{")).Code, ErrorCode.BadProject);
        Same(Throws<TickloomException>(() => new Game(starter, save: "")).Code, ErrorCode.BadSave);
        var game = new Game(starter.Replace("\"Mine\"", "\"Minería\""));
        Same(Throws<TickloomException>(() => game.Buy("Mineria")).Message.EndsWith("did you mean \"Minería\"?"), true);
        Same(Throws<TickloomException>(() => game.Buy("\"\\\n")).Code, ErrorCode.Invalid);
        Same(Throws<TickloomException>(() => game.Number("Gold\0")).Code, ErrorCode.Invalid);
        Same($"{game.Buy("Minería", Game.Max)} {game.Buy("Minería")} {game.Number("Gold.cap")}", $"True False {double.NaN}");
        Same($"{game.NextEvent(out GameEvent e)} {e.Type} {e.Item} {e.Count} {game.NextEvent(out e)}", "True Purchase Minería 1 False");
        game.Dispose();
        Throws<ObjectDisposedException>(() => game.Advance(1));
    }

    // Both runtimes make exceptions of faults, and stop threads for their collectors, by signals.
    static void TheRuntimeKeepsItsSignals()
    {
        var shared = new Game(starter);
        Thread[] threads = Enumerable.Range(0, 6).Select(_ => new Thread(() =>
        {
            for (int i = 0; i < 100; i++)
            {
                string[] none = i < 0 ? new string[1] : null;
                int zero = i / 1000;
                Throws<NullReferenceException>(() => none[0] = "");
                Throws<DivideByZeroException>(() => zero = 1 / zero);
                shared.Advance(1000);
                shared.View();
                // This one is left to the finalizer.
                if (i % 20 == 0) new Game(starter).Advance(1000);
            }
        })).ToArray();
        foreach (Thread thread in threads) thread.Start();
        while (threads.Any(thread => !thread.Join(1))) GC.Collect();
        GC.WaitForPendingFinalizers();
        Same(shared.Text("Gold", Notation.Exact), "610");
    }

    static void APlaythroughKeepsToTheClock()
    {
        string project = starter.Replace("{\"id\": \"income\"",
            "{\"id\": \"p\", \"type\": \"world.player\", \"x\": 0, \"y\": 0, \"values\": {\"name\": \"P\", \"visits\": \"0\", \"offlineRate\": \"0.5\"}}, {\"id\": \"income\"");
        const string path = "saves/one.save";
        DateTimeOffset now = DateTimeOffset.UtcNow;
        Func<Playthrough> open = () => new Playthrough(project, path, clock: () => now) { Budget = double.PositiveInfinity };
        Func<Playthrough, double, double> goldAfter = (play, seconds) =>
        {
            now = now.AddSeconds(seconds);
            play.Update();
            return Math.Floor(play.Game.Number("Gold"));
        };
        using (Playthrough play = open()) Same(goldAfter(play, 4), 14.0);
        now = now.AddHours(8);
        // One that is closed before its first frame loses none of the time away.
        open().Dispose();
        using (Playthrough play = open())
        {
            Same(goldAfter(play, 0), 14414.0);
            Same(goldAfter(play, -3600), 14414.0);
            Same(goldAfter(play, 1), 14415.0);
            Same(goldAfter(play, 100), 14465.0);
            // It has saved by itself.
            Same(Math.Floor(new Game(project, save: File.ReadAllText(path)).Number("Gold")), 14465.0);
            play.Happened += happened => play.Dispose();
            play.Game.Buy("Mine");
            play.Update();
        }
        string damaged = File.ReadAllText(path).Substring(0, 500);
        File.WriteAllText(path, damaged);
        Same(Throws<TickloomException>(() => open()).Code, ErrorCode.BadSave);
        Same(File.ReadAllText(path), damaged);
    }

#if UNITY
    static void Send(object component, params string[] messages)
    {
        const System.Reflection.BindingFlags own = System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Instance;
        foreach (string message in messages) component.GetType().GetMethod(message, own).Invoke(component, null);
    }

    static void TheSamplePlays()
    {
        var world = new TickloomWorld { project = new UnityEngine.TextAsset { text = File.ReadAllText("package/Samples~/Shop/starter.json") } };
        var shop = new Tickloom.Samples.Shop();
        UnityEngine.MonoBehaviour.Sibling = world;
        Send(world, "OnEnable");
        Send(shop, "Awake", "OnGUI");
        Thread.Sleep(50);
        Send(world, "Update");
        Send(shop, "OnGUI");
        Same(string.Join("|", UnityEngine.GUILayout.Labels.Skip(11)), "A second|1.5|Mines|1|The next costs|11.5|Purchase: Mine");
        Send(world, "OnDisable", "OnEnable");
        Same(world.Game.Number("Mine.owned") == 1 && world.Game.Number("Gold") > 0, true);
        Send(world, "OnDisable");
    }
#endif
}
