// Counterplay for C#: see docs/shipping.md. A call that fails throws a CounterplayException.
// Each object may be used from any thread, but from one at a time.

using System;
using System.Collections;
using static Counterplay.Native;

namespace Counterplay
{
    public static class Library
    {
        public static string Version => Read(counterplay_version());

        /// <summary>The names of the bundled games.</summary>
        public static string[] Games => TakeLines(counterplay_games());

        /// <summary>Has game files interpreted. Call it before the first game is opened.</summary>
        public static void ForbidJit() => Require(counterplay_forbid_jit());
    }

    /// <summary>A game's rules, with its parameters and weights.</summary>
    public sealed class Game : IDisposable
    {
        readonly GameHandle handle;

        Game(IntPtr made) => handle = Handle.Own(new GameHandle(), made);

        /// <summary>Opens a bundled game, such as <c>connect4:width=6</c>.</summary>
        public static Game Bundled(string spec) => new Game(counterplay_game_bundled(Utf8(spec)));

        /// <summary>Opens a game file, with settings such as <c>reach=3</c>.</summary>
        public static Game FromBytes(byte[] file, string settings = null) =>
            new Game(counterplay_game_from_bytes(file, Length(file), Utf8(settings)));

        /// <summary>Gives trained weights to the matches that are started or loaded later.</summary>
        public void SetWeights(byte[] file) =>
            Require(counterplay_game_set_weights(handle, file, Length(file)));

        /// <summary>JSON with its spec, rules and sides.</summary>
        public string Describe() => Take(counterplay_game_describe(handle));

        /// <summary>Starts a match. The seed decides the dice, and is random unless given.</summary>
        public Match Start(string position = null, ulong? seed = null) =>
            new Match(counterplay_match_start(handle, Utf8(position), Seed(seed)));

        /// <summary>Goes on with what <see cref="Match.Save"/> gave.</summary>
        public Match Load(string record, ulong? seed = null) =>
            new Match(counterplay_match_load(handle, Utf8(record), Seed(seed)));

        public void Dispose() => handle.Dispose();
    }

    /// <summary>One game in progress. It knows every secret; a seat's view does not.</summary>
    public sealed class Match : IDisposable
    {
        internal readonly MatchHandle handle;

        internal Match(IntPtr made) => handle = Handle.Own(new MatchHandle(), made);

        int Turn => Number(counterplay_match_to_move(handle));

        public int Seats => Number(counterplay_match_seats(handle));

        /// <summary>The seat to move, from 0. Null if chance moves, or the match is over.</summary>
        public int? ToMove => Turn >= 0 ? Turn : (int?)null;

        /// <summary>Whether dice or cards are due: call <see cref="PlayRandom"/>.</summary>
        public bool IsChance => Turn == Chance;

        public bool IsOver => Turn == Over;

        /// <summary>The names of the legal moves.</summary>
        public string[] Moves() => TakeLines(counterplay_match_moves(handle));

        /// <summary>Plays a move. After an exception nothing has changed.</summary>
        public void Play(string move) => Require(counterplay_match_play(handle, Utf8(move)));

        /// <summary>Plays a move drawn by lot: by the odds for chance, evenly for a seat.</summary>
        public void PlayRandom() => Require(counterplay_match_play_random(handle));

        /// <summary>Takes back the last move, which may be one of chance.</summary>
        public void Undo() => Require(counterplay_match_undo(handle));

        /// <summary>What a seat gets from a finished match: in most games 1, 0 or -1.</summary>
        public double Payoff(int seat)
        {
            double payoff = counterplay_match_payoff(handle, seat);
            Require(!double.IsNaN(payoff));
            return payoff;
        }

        /// <summary>JSON with all that a seat may be shown, or for null a spectator.</summary>
        public string View(int? seat) => Take(counterplay_match_view(handle, seat ?? Spectator));

        /// <summary>The match as a record, which is one line of JSON.</summary>
        public string Save() => Take(counterplay_match_save(handle));

        public Match Copy() => new Match(counterplay_match_copy(handle));

        public void Dispose() => handle.Dispose();
    }

    /// <summary>A computer opponent, which keeps its tables from move to move.</summary>
    public sealed class Player : IDisposable
    {
        readonly PlayerHandle handle;

        /// <summary>Makes a player, such as <c>level:3</c>, for a match's game and weights.</summary>
        public Player(Match match, string spec, ulong? seed = null) => handle = Handle.Own(
            new PlayerHandle(), counterplay_player_new(match.handle, Utf8(spec), Seed(seed)));

        /// <summary>Begins a search in the background, and gives up any earlier one.</summary>
        public void Think(Match match) => Require(counterplay_player_think(handle, match.handle));

        /// <summary>Begins a search that rests except during <see cref="Wait"/>.</summary>
        public void ThinkInSlices(Match match) =>
            Require(counterplay_player_think_in_slices(handle, match.handle));

        /// <summary>Waits for at most this long, and says whether the search has ended.</summary>
        public bool Wait(uint milliseconds = 0) => counterplay_player_wait(handle, milliseconds);

        /// <summary>The same once a frame, as a coroutine that ends when the search does.</summary>
        public IEnumerator Frames(uint milliseconds)
        {
            while (!Wait(milliseconds)) yield return null;
        }

        /// <summary>Has the search end as soon as it can, with the best move so far.</summary>
        public void Hurry() => Require(counterplay_player_hurry(handle));

        /// <summary>The chosen move, which is not played. It waits for the search to end.</summary>
        public string Move() => Take(counterplay_player_move(handle));

        /// <summary>The same with its score, line and nodes, as JSON.</summary>
        public string Report() => Take(counterplay_player_report(handle));

        /// <summary>Ends any search.</summary>
        public void Dispose() => handle.Dispose();
    }
}
