// The functions of counterplay.h. There are no callbacks, and text crosses as bytes, so that every
// runtime can call them, those that compile ahead of time included.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Counterplay
{
    /// <summary>A call that failed. The message names the cause.</summary>
    public sealed class CounterplayException : Exception
    {
        public CounterplayException(string message) : base(message) { }
    }

    abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        // A runtime need not construct a handle by reflection, which a linker may have stripped.
        public static T Own<T>(T empty, IntPtr made) where T : Handle
        {
            Native.Require(made != IntPtr.Zero);
            empty.SetHandle(made);
            return empty;
        }
    }

    sealed class GameHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.counterplay_game_free(handle);
            return true;
        }
    }

    sealed class MatchHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.counterplay_match_free(handle);
            return true;
        }
    }

    sealed class PlayerHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.counterplay_player_free(handle);
            return true;
        }
    }

    static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Name = "__Internal";
#else
        const string Name = "counterplay_c";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        public const int Chance = -1, Over = -2, Failed = -3, Spectator = -1;

        public static void Require(bool succeeded)
        {
            if (!succeeded) throw new CounterplayException(Read(counterplay_error()));
        }

        public static int Number(int answer)
        {
            Require(answer != Failed);
            return answer;
        }

        public static byte[] Utf8(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new CounterplayException("the text holds a zero byte");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static UIntPtr Length(byte[] bytes) => (UIntPtr)(uint)(bytes?.Length ?? 0);

        public static ulong Seed(ulong? seed) =>
            seed ?? BitConverter.ToUInt64(Guid.NewGuid().ToByteArray(), 0);

        public static string Read(IntPtr text) => Marshal.PtrToStringUTF8(text);

        public static string Take(IntPtr text)
        {
            Require(text != IntPtr.Zero);
            try { return Read(text); }
            finally { counterplay_text_free(text); }
        }

        public static string[] TakeLines(IntPtr text) =>
            Take(text).Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);

        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_version();
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_error();
        [DllImport(Name, CallingConvention = C)]
        public static extern void counterplay_text_free(IntPtr text);
        [DllImport(Name, CallingConvention = C)] [return: MarshalAs(UnmanagedType.I1)]
        public static extern bool counterplay_forbid_jit();
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_games();
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_game_bundled(byte[] spec);
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_game_from_bytes(
            byte[] bytes, UIntPtr length, byte[] settings);
        [DllImport(Name, CallingConvention = C)] [return: MarshalAs(UnmanagedType.I1)]
        public static extern bool counterplay_game_set_weights(
            GameHandle game, byte[] bytes, UIntPtr length);
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_game_describe(GameHandle game);
        [DllImport(Name, CallingConvention = C)]
        public static extern void counterplay_game_free(IntPtr game);
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_match_start(
            GameHandle game, byte[] position, ulong seed);
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_match_save(MatchHandle match);
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_match_load(
            GameHandle game, byte[] record, ulong seed);
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_match_copy(MatchHandle match);
        [DllImport(Name, CallingConvention = C)]
        public static extern int counterplay_match_seats(MatchHandle match);
        [DllImport(Name, CallingConvention = C)]
        public static extern int counterplay_match_to_move(MatchHandle match);
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_match_moves(MatchHandle match);
        [DllImport(Name, CallingConvention = C)] [return: MarshalAs(UnmanagedType.I1)]
        public static extern bool counterplay_match_play(MatchHandle match, byte[] name);
        [DllImport(Name, CallingConvention = C)] [return: MarshalAs(UnmanagedType.I1)]
        public static extern bool counterplay_match_play_random(MatchHandle match);
        [DllImport(Name, CallingConvention = C)] [return: MarshalAs(UnmanagedType.I1)]
        public static extern bool counterplay_match_undo(MatchHandle match);
        [DllImport(Name, CallingConvention = C)]
        public static extern double counterplay_match_payoff(MatchHandle match, int seat);
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_match_view(MatchHandle match, int seat);
        [DllImport(Name, CallingConvention = C)]
        public static extern void counterplay_match_free(IntPtr match);
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_player_new(
            MatchHandle match, byte[] spec, ulong seed);
        [DllImport(Name, CallingConvention = C)] [return: MarshalAs(UnmanagedType.I1)]
        public static extern bool counterplay_player_think(PlayerHandle player, MatchHandle match);
        [DllImport(Name, CallingConvention = C)] [return: MarshalAs(UnmanagedType.I1)]
        public static extern bool counterplay_player_think_in_slices(
            PlayerHandle player, MatchHandle match);
        [DllImport(Name, CallingConvention = C)] [return: MarshalAs(UnmanagedType.I1)]
        public static extern bool counterplay_player_wait(PlayerHandle player, uint milliseconds);
        [DllImport(Name, CallingConvention = C)] [return: MarshalAs(UnmanagedType.I1)]
        public static extern bool counterplay_player_hurry(PlayerHandle player);
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_player_move(PlayerHandle player);
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr counterplay_player_report(PlayerHandle player);
        [DllImport(Name, CallingConvention = C)]
        public static extern void counterplay_player_free(IntPtr player);
    }
}
