// What a Game takes and gives. The numbers are those of tickloom.h.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Tickloom
{
    /// <summary>What a new game starts from. A save brings its own.</summary>
    public sealed class GameOptions
    {
        public ulong Seed;
        /// <summary>The name of one of the project's scenarios.</summary>
        public string Scenario;
        /// <summary>Values for the project's parameters, over those of the scenario, such as "1.5M".</summary>
        public Dictionary<string, string> Parameters = new Dictionary<string, string>();

        internal string ToJson()
        {
            string parameters = string.Join(",", Parameters.Select(each => Native.Quote(each.Key) + ":" + Native.Quote(each.Value)));
            return "{\"seed\":" + Seed + ",\"scenario\":" + Native.Quote(Scenario) + ",\"parameters\":{" + parameters + "}}";
        }
    }

    /// <summary>How to spell 12345678: in full, 12.3M, 1.23e7 or 12.3e6.</summary>
    public enum Notation { Exact, Short, Scientific, Engineering }

    /// <summary>What has happened. A fault ends the run.</summary>
    public enum GameEventType { Purchase, Prestige, Milestone, Fault }

    public struct GameEvent
    {
        public GameEventType Type;
        /// <summary>What was bought, taken or reached, or the fault's message.</summary>
        public string Item;
        public double Count;
        /// <summary>There are 60 a second.</summary>
        public long Tick;
        /// <summary>Whose it is, if each seat has its own.</summary>
        public int Seat;
    }

    public enum ErrorCode
    {
        /// <summary>The project cannot be read, or has problems.</summary>
        BadProject = -1,
        /// <summary>The save is damaged, or does not fit.</summary>
        BadSave = -2,
        /// <summary>A malformed command or argument, or an unknown name.</summary>
        Invalid = -3,
        /// <summary>The game does not allow the command now.</summary>
        Refused = -4,
        /// <summary>The command must wait until a skip or a Fast Forward has ended.</summary>
        Busy = -5,
        /// <summary>A bug in Tickloom, after which this game takes no more calls.</summary>
        Internal = -6,
    }

    public sealed class TickloomException : Exception
    {
        public ErrorCode Code { get; }

        internal TickloomException(ErrorCode code, string message) : base(message) { Code = code; }
    }
}
