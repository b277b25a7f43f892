// Each member of the C# wrapper that the example does not use.

using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Counterplay;

static class Wrapper
{
    static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"line {line}");
    }

    static string Error<T>(Action call) where T : Exception
    {
        try { call(); }
        catch (T error) { return error.Message; }
        throw new Exception("it did not fail");
    }

    static void Main()
    {
        Library.ForbidJit();
        Check(Library.Version.Contains(".") && Library.Games.Contains("hex"));
        var game = Game.Bundled("tictactoe");
        var match = game.Start();
        foreach (var move in new[] { "a1", "b1", "a2", "b2" }) match.Play(move);
        Check(match.Seats == 2 && match.ToMove == 0 && match.Moves().Length == 5);
        Check(match.View(null).Contains("\"board\"") && game.Describe().Contains("tictactoe"));
        Check(Error<CounterplayException>(() => match.Play("ü1")).Contains("ü1"));
        Check(Error<CounterplayException>(() => match.Play("a3\0")).Contains("zero byte"));
        Check(Error<CounterplayException>(() => match.Payoff(0)).Contains("not over"));
        Check(Error<CounterplayException>(() => Game.FromBytes(null)).Contains("empty"));

        var loaded = game.Load(match.Save()).Copy();
        var player = new Player(loaded, "level:5");
        player.Think(loaded);
        for (var frames = player.Frames(1); frames.MoveNext();) { }
        Check(player.Wait() && player.Report().Contains("\"outcome\":\"win\""));
        loaded.Play(player.Move());
        Check(loaded.IsOver && loaded.ToMove == null && loaded.Payoff(1) == -1);
        loaded.Undo();
        Check(loaded.Save() == match.Save());
        match.Dispose();
        match.Dispose();
        Error<ObjectDisposedException>(() => match.Moves());
        Check(Game.Bundled("kuhn").Start(seed: 1).IsChance);

        var hornets = Game.FromBytes(File.ReadAllBytes("hornets.wasm"), "reach=3").Start();
        Check(hornets.Save().Contains("hornets:reach=3"));
        var slow = new Player(hornets, "alphabeta:time=1000s");
        slow.ThinkInSlices(hornets);
        Check(!slow.Wait(2));
        slow.Hurry();
        Check(hornets.Moves().Contains(slow.Move()));
        // The program ends with this search at rest, and nothing disposed of.
        slow.ThinkInSlices(hornets);
    }
}
