using System;
using System.IO;
using UnityEngine;

namespace Tickloom
{
    /// <summary>Runs a project while it is enabled: it advances the world each frame, and saves it. Other scripts use its <see cref="Game"/>.</summary>
    [DefaultExecutionOrder(-100)]
    public sealed class TickloomWorld : MonoBehaviour
    {
        [Tooltip("The project's .json file, as Tickloom exports it.")]
        public TextAsset project;

        [Tooltip("The file in Application.persistentDataPath to save in. Leave it empty to start anew each time.")]
        public string saveFile = "tickloom.save";

        [Tooltip("The seed of a new game, or 0 for another each time.")]
        public long seed;

        [Tooltip("The milliseconds that a frame may compute for. A long absence is caught up over several.")]
        public float budget = 4;

        Playthrough playthrough;

        /// <summary>It is null while this is disabled, and if the project or the save could not be opened.</summary>
        public Game Game => playthrough?.Game;

        /// <summary>True until the time away has been run.</summary>
        public bool CatchingUp => playthrough != null && playthrough.CatchingUp;

        /// <summary>Tells of each purchase, prestige and milestone, and of a fault.</summary>
        public event Action<GameEvent> Happened;

        void OnEnable()
        {
            if (project == null) throw new InvalidOperationException("Give this Tickloom World a project: the .json file that Tickloom exports.");
            string path = string.IsNullOrEmpty(saveFile) ? null : Path.Combine(Application.persistentDataPath, saveFile);
            var options = new GameOptions { Seed = unchecked((ulong)(seed != 0 ? seed : DateTime.UtcNow.Ticks)) };
            playthrough = new Playthrough(project.text, path, options) { Budget = budget };
            playthrough.Happened += Tell;
        }

        void Tell(GameEvent happened)
        {
            if (happened.Type == GameEventType.Fault) Debug.LogError("Tickloom: " + happened.Item, this);
            Happened?.Invoke(happened);
        }

        void Update() => playthrough?.Update();

        // A phone may end a paused app without another word.
        void OnApplicationPause(bool paused)
        {
            if (paused) playthrough?.Save();
        }

        void OnDisable()
        {
            using (playthrough) playthrough = null;
        }
    }
}
