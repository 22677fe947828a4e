// A stand-in for the little that the package uses of Unity, which cannot be installed for a test.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class MonoBehaviour
    {
        public static object Sibling;
        public T GetComponent<T>() => (T)Sibling;
    }

    public class TextAsset { public string text; }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) { } }
    public static class Application { public static string persistentDataPath = "data"; }
    public static class Debug { public static void LogError(object message, MonoBehaviour context) => throw new Exception(message.ToString()); }
    public static class GUI { public static bool enabled = true; }

    public static class GUILayout
    {
        public static readonly List<string> Labels = new List<string>();
        public static void Label(string text) => Labels.Add(text);
        /// <summary>It is pressed whenever it can be.</summary>
        public static bool Button(string text) => GUI.enabled;
        public static void BeginHorizontal() { }
        public static void EndHorizontal() { }
    }
}
