// The functions of tickloom.h. Text crosses as UTF-8 bytes, which every runtime passes without a copy.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Tickloom
{
    static class Native
    {
        const string Library = "tickloom";
        const CallingConvention C = CallingConvention.Cdecl;

        public const int Behind = 1, Updated = 2, NoEvent = 3;

        /// <summary>Closes a game that nobody has disposed of, as when Unity reloads its scripts.</summary>
        public sealed class Handle : SafeHandle
        {
            public Handle(IntPtr game) : base(IntPtr.Zero, true) { SetHandle(game); }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                tickloom_close(handle);
                return true;
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Event
        {
            public int Type, Seat;
            public long Tick;
            public double Count;
        }

        [DllImport(Library, CallingConvention = C)] public static extern int tickloom_open(out IntPtr game, byte[] project, byte[] options, byte[] save);
        [DllImport(Library, CallingConvention = C)] static extern void tickloom_close(IntPtr game);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr tickloom_text(Handle game);
        [DllImport(Library, CallingConvention = C)] public static extern int tickloom_advance(Handle game, double milliseconds, int away, double budget);
        [DllImport(Library, CallingConvention = C)] public static extern int tickloom_behind(Handle game, out double milliseconds);
        [DllImport(Library, CallingConvention = C)] public static extern int tickloom_apply(Handle game, byte[] command);
        [DllImport(Library, CallingConvention = C)] public static extern int tickloom_read(Handle game, byte[] name, int notation, out double number);
        [DllImport(Library, CallingConvention = C)] public static extern int tickloom_next_event(Handle game, out Event next);
        [DllImport(Library, CallingConvention = C)] public static extern int tickloom_state(Handle game);
        [DllImport(Library, CallingConvention = C)] public static extern int tickloom_view(Handle game, int seat);
        [DllImport(Library, CallingConvention = C)] public static extern int tickloom_save(Handle game, byte[] extra);

        /// <summary>Spells text for C, where a zero would end it early. What stands in for one is no more valid than it was.</summary>
        public static byte[] Bytes(string text) => text == null ? null : Encoding.UTF8.GetBytes(text.Replace('\0', '\x01') + "\0");

        /// <summary>Spells text as a JSON string.</summary>
        public static string Quote(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (char c in text ?? "")
            {
                if (c < ' ' || c == '"' || c == '\\') quoted.Append("\\u").Append(((int)c).ToString("x4"));
                else quoted.Append(c);
            }
            return quoted.Append('"').ToString();
        }
    }
}
