using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;

namespace Tickloom
{
    /// <summary>One run of a project. Any thread may call it. What fails throws a <see cref="TickloomException"/>.</summary>
    public sealed class Game : IDisposable
    {
        /// <summary>As a count, the most that can be paid for.</summary>
        public const int Max = int.MaxValue;

        /// <summary>A name as C takes it, and its text when it was last asked for.</summary>
        sealed class Value
        {
            public byte[] Name;
            public string Text = "";
        }

        // The library takes one call at a time, so this is also the lock, which is held until a call's answer has been read.
        readonly Native.Handle handle;
        readonly Dictionary<string, Value> values = new Dictionary<string, Value>();
        readonly char[] shown = new char[64];
        byte[] answer = new byte[256];

        /// <summary>The JSON that was given to <see cref="Save"/>, if the game was loaded from a save that has any.</summary>
        public string Extra { get; }

        /// <summary>Whether the save was made in another version of the project, and has been carried over to this one.</summary>
        public bool Updated { get; }

        /// <summary>Opens the text of a project's file, anew or from what <see cref="Save"/> gave.</summary>
        public Game(string project, GameOptions options = null, string save = null)
        {
            int status = Native.tickloom_open(out IntPtr game, Native.Bytes(project), Native.Bytes(options?.ToJson()), Native.Bytes(save));
            handle = new Native.Handle(game);
            string text = Answer();
            if (status < 0)
            {
                handle.Dispose();
                throw new TickloomException((ErrorCode)status, text);
            }
            Extra = text == "" ? null : text;
            Updated = status == Native.Updated;
        }

        public void Dispose() { lock (handle) handle.Dispose(); }

        /// <summary>Lets time pass. It gives false if the budget ran out first, and the rest is then kept for the next call.</summary>
        /// <param name="milliseconds">Any frame rate gives the same world. Time below zero counts as none.</param>
        /// <param name="away">The player was gone meanwhile, so a Player node's offline rules apply.</param>
        /// <param name="budget">The milliseconds to compute for.</param>
        public bool Advance(double milliseconds, bool away = false, double budget = double.PositiveInfinity)
        {
            lock (handle) return Check(Native.tickloom_advance(handle, milliseconds, away ? 1 : 0, budget)) != Native.Behind;
        }

        /// <summary>The milliseconds that have been given and not yet run.</summary>
        public double Behind
        {
            get
            {
                lock (handle)
                {
                    Check(Native.tickloom_behind(handle, out double milliseconds));
                    return milliseconds;
                }
            }
        }

        /// <summary>Does a command of the HTTP API, such as {"type": "buy", "item": "Farm"}.</summary>
        public void Apply(string command) { lock (handle) Check(Native.tickloom_apply(handle, Native.Bytes(command))); }

        /// <summary>Like <see cref="Apply"/>, but gives false if the game does not allow it now. A slip in the command still throws.</summary>
        public bool TryApply(string command)
        {
            lock (handle)
            {
                int status = Native.tickloom_apply(handle, Native.Bytes(command));
                return status != (int)ErrorCode.Refused && status != (int)ErrorCode.Busy && Check(status) == 0;
            }
        }

        public bool Buy(string item, int count = 1) => Try("buy", "item", item, count);
        public bool Sell(string item, int count = 1) => Try("sell", "item", item, count);
        public bool Craft(string recipe, int count = 1) => Try("craft", "recipe", recipe, count);
        public bool Draw(string loot, int count = 1) => Try("draw", "loot", loot, count);
        /// <summary>Moves workers to a job, or from it if the count is negative.</summary>
        public bool Assign(string job, int count = 1) => Try("assign", "job", job, count);
        public bool Press(string action) => Try("action", "name", action, 1);
        public bool Prestige(string layer) => Try("prestige", "name", layer, 1);

        bool Try(string type, string key, string name, int count)
        {
            string many = count == Max && type != "assign" ? "\"max\"" : count.ToString(CultureInfo.InvariantCulture);
            return TryApply("{\"type\":\"" + type + "\",\"" + key + "\":" + Native.Quote(name) + (count == 1 ? "}" : ",\"count\":" + many + "}"));
        }

        /// <summary>
        /// A value such as "Gold", "Gold.rate" or "Farm.price". It is infinite past 1e308, and NaN if the thing has none now.
        /// It allocates nothing, once the name has been seen.
        /// </summary>
        public double Number(string name) { lock (handle) return Read(Named(name), Notation.Exact); }

        /// <summary>A flag such as "Farm.affordable". It allocates nothing.</summary>
        public bool Is(string name) => Math.Abs(Number(name)) > 0;

        /// <summary>Writes a value for people, and gives its length. It allocates nothing. 64 characters hold any number.</summary>
        public int Write(string name, char[] into, Notation notation = Notation.Short)
        {
            lock (handle)
            {
                Read(Named(name), notation);
                int size = Fetch();
                return Encoding.UTF8.GetChars(answer, 0, size, into, 0);
            }
        }

        /// <summary>A value for people, as in "1.23M". It gives the same string until that reads differently.</summary>
        public string Text(string name, Notation notation = Notation.Short)
        {
            lock (handle)
            {
                Value value = Named(name);
                Read(value, notation);
                int size = Fetch();
                int length = size > shown.Length ? -1 : Encoding.UTF8.GetChars(answer, 0, size, shown, 0);
                bool same = length == value.Text.Length;
                for (int i = 0; same && i < length; i++) same = shown[i] == value.Text[i];
                return same ? value.Text : value.Text = Encoding.UTF8.GetString(answer, 0, size);
            }
        }

        /// <summary>Takes the oldest event, if there is one.</summary>
        public bool NextEvent(out GameEvent next)
        {
            lock (handle)
            {
                next = default(GameEvent);
                if (Check(Native.tickloom_next_event(handle, out Native.Event e)) == Native.NoEvent) return false;
                next = new GameEvent { Type = (GameEventType)e.Type, Item = Answer(), Count = e.Count, Tick = e.Tick, Seat = e.Seat };
                return true;
            }
        }

        /// <summary>The HTTP API's state, as JSON.</summary>
        public string State() { lock (handle) return Answer(Native.tickloom_state(handle)); }

        /// <summary>All that the world panel shows, as JSON.</summary>
        public string View(int seat = 1) { lock (handle) return Answer(Native.tickloom_view(handle, seat)); }

        /// <summary>The game as one line of text, with any JSON of your own.</summary>
        public string Save(string extra = null) { lock (handle) return Answer(Native.tickloom_save(handle, Native.Bytes(extra))); }

        Value Named(string name)
        {
            if (!values.TryGetValue(name, out Value value)) values[name] = value = new Value { Name = Native.Bytes(name) };
            return value;
        }

        double Read(Value value, Notation notation)
        {
            Check(Native.tickloom_read(handle, value.Name, (int)notation, out double number));
            return number;
        }

        int Check(int status) => status >= 0 ? status : throw new TickloomException((ErrorCode)status, Answer());

        string Answer(int status = 0)
        {
            Check(status);
            int size = Fetch();
            return Encoding.UTF8.GetString(answer, 0, size);
        }

        /// <summary>Copies the last call's text to <see cref="answer"/>, and gives its size.</summary>
        int Fetch()
        {
            IntPtr text = Native.tickloom_text(handle);
            int size = 0;
            while (Marshal.ReadByte(text, size) != 0) size++;
            if (size > answer.Length) answer = new byte[size * 2];
            Marshal.Copy(text, answer, 0, size);
            return size;
        }
    }
}
