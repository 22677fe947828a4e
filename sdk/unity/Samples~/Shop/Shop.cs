using UnityEngine;

namespace Tickloom.Samples
{
    /// <summary>A screen for starter.json. Add it to an empty GameObject, drag that file to the world's Project, and press Play.</summary>
    [RequireComponent(typeof(TickloomWorld))]
    public sealed class Shop : MonoBehaviour
    {
        TickloomWorld world;
        string news = "";

        void Awake()
        {
            world = GetComponent<TickloomWorld>();
            world.Happened += happened => news = happened.Type + ": " + happened.Item;
        }

        void OnGUI()
        {
            Game game = world.Game;
            if (game == null) return;
            Show("Gold", game.Text("Gold"));
            Show("A second", game.Text("Gold.rate"));
            Show("Mines", game.Text("Mine.owned"));
            Show("The next costs", game.Text("Mine.price"));
            GUI.enabled = !world.CatchingUp && game.Is("Mine.affordable");
            if (GUILayout.Button("Buy a mine")) game.Buy("Mine");
            GUI.enabled = true;
            GUILayout.Label(news);
        }

        static void Show(string label, string value)
        {
            GUILayout.BeginHorizontal();
            GUILayout.Label(label);
            GUILayout.Label(value);
            GUILayout.EndHorizontal();
        }
    }
}
