using System;
using System.IO;
using System.Text;

namespace Tickloom
{
    /// <summary>
    /// A <see cref="Game"/> that keeps to the clock and saves itself to a file. Call <see cref="Update"/> each frame.
    /// The time since the last save, and any long gap between frames, pass as time away.
    /// </summary>
    public sealed class Playthrough : IDisposable
    {
        static readonly TimeSpan LongestFrame = TimeSpan.FromSeconds(5), BetweenSaves = TimeSpan.FromSeconds(30);

        readonly string path;
        readonly Func<DateTimeOffset> clock;
        DateTimeOffset reached, saved;
        bool justOpened, disposed;

        public Game Game { get; }

        /// <summary>The milliseconds that a frame may compute for. A long absence is caught up over several.</summary>
        public double Budget { get; set; } = 4;

        /// <summary>True until the time away has been run. A command is done before the rest of it, so hold the player's back.</summary>
        public bool CatchingUp { get; private set; }

        public event Action<GameEvent> Happened;

        /// <summary>Goes on from the file at a path, if there is one. A damaged one throws, and is left as it is.</summary>
        /// <param name="project">The text of a project's file.</param>
        /// <param name="path">Where to save, or null for nowhere.</param>
        /// <param name="options">What a new game starts from.</param>
        /// <param name="clock">The time, if not the device's.</param>
        public Playthrough(string project, string path, GameOptions options = null, Func<DateTimeOffset> clock = null)
        {
            this.path = path;
            this.clock = clock ?? (() => DateTimeOffset.UtcNow);
            Game = new Game(project, options, path == null ? null : ReadIfThere(path));
            saved = this.clock();
            justOpened = long.TryParse(Game.Extra, out long then);
            reached = justOpened ? DateTimeOffset.FromUnixTimeMilliseconds(then) : saved;
            CatchingUp = justOpened;
        }

        // File.Exists also says no to a file that cannot be read, which would then be saved over.
        static string ReadIfThere(string path)
        {
            try { return File.ReadAllText(path); }
            catch (FileNotFoundException) { return null; }
            catch (DirectoryNotFoundException) { return null; }
        }

        /// <summary>Brings the world up to the clock, tells of its events, and saves now and then.</summary>
        public void Update()
        {
            DateTimeOffset now = clock();
            bool away = justOpened || now - reached > LongestFrame;
            bool done = Game.Advance((now - reached).TotalMilliseconds, away, Budget);
            CatchingUp = !done && (away || CatchingUp);
            reached = now;
            justOpened = false;
            // A listener may end the game, as by leaving the scene.
            while (!disposed && Game.NextEvent(out GameEvent next)) Happened?.Invoke(next);
            if (!disposed && (now - saved).Duration() >= BetweenSaves) Save();
        }

        /// <summary>Saves now. The file is replaced only by a whole new one.</summary>
        public void Save()
        {
            saved = clock();
            if (path == null) return;
            byte[] text = Encoding.UTF8.GetBytes(Game.Save(reached.ToUnixTimeMilliseconds().ToString()));
            string next = path + ".new";
            Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(path)));
            using (FileStream file = File.Create(next))
            {
                file.Write(text, 0, text.Length);
                file.Flush(true);
            }
            if (File.Exists(path)) File.Replace(next, path, null);
            else File.Move(next, path);
        }

        /// <summary>Saves, and closes the game.</summary>
        public void Dispose()
        {
            if (disposed) return;
            disposed = true;
            using (Game) Save();
        }
    }
}
