// Level 3 plays a game file against random moves, and the record is printed.
//
//   mono Play.exe hornets.wasm [hornets.weights]

using System;
using System.IO;
using Counterplay;

static class Play
{
    static int Main(string[] arguments)
    {
        if (arguments.Length == 0)
        {
            Console.Error.WriteLine("usage: Play GAME_FILE [WEIGHTS]");
            return 2;
        }
        try
        {
            using (var game = Game.FromBytes(File.ReadAllBytes(arguments[0])))
            {
                if (arguments.Length > 1) game.SetWeights(File.ReadAllBytes(arguments[1]));
                Console.Write(PlayOut(game));
            }
            return 0;
        }
        catch (Exception error) when (error is CounterplayException || error is IOException)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    static string PlayOut(Game game)
    {
        using (var match = game.Start())
        using (var computer = new Player(match, "level:3"))
        {
            while (!match.IsOver)
            {
                if (match.ToMove != 1)
                {
                    match.PlayRandom();
                    continue;
                }
                computer.ThinkInSlices(match);
                while (!computer.Wait(4))
                {
                    // Here a game would draw a frame.
                }
                match.Play(computer.Move());
            }
            return match.Save();
        }
    }
}
