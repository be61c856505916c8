#nullable enable
using System.Collections.Generic;
using System.Linq;
#if ENABLE_INPUT_SYSTEM && XOLEMAS_INPUT_SYSTEM
using UnityEngine.InputSystem;
#else
using Key = UnityEngine.KeyCode;
#endif

namespace Xolemas
{
    /// <summary>
    /// Turns the arrow keys into a character's steps, and Q and E into its turns.
    /// </summary>
    sealed class ArrowKeys
    {
        static readonly string[] Actions = { "N", "E", "S", "W", "left", "right" };
        static readonly Key[] Keys =
            { Key.UpArrow, Key.RightArrow, Key.DownArrow, Key.LeftArrow, Key.Q, Key.E };

        // The actions whose keys are down, and those pressed since the last choice. The latest is
        // first.
        readonly List<string> held = new(), tapped = new();

        /// <summary>Call it in every frame, so that a short tap counts too.</summary>
        public void Listen()
        {
            for (int key = 0; key < Actions.Length; key++)
            {
                string action = Actions[key];
                if (!IsDown(key)) held.Remove(action);
                else if (!held.Contains(action))
                {
                    held.Insert(0, action);
                    tapped.Remove(action);
                    tapped.Insert(0, action);
                }
            }
        }

        /// <summary>
        /// The first action that the keys ask for and that a character may take now.
        /// </summary>
        public int TakeAction(Runtime.World world, Runtime.Agent agent)
        {
            var wishes = tapped.Union(held).ToList();
            tapped.Clear();
            string? upright = wishes.Find(one => one is "N" or "S");
            string? sideways = wishes.Find(one => one is "E" or "W");
            if (upright != null && sideways != null) wishes.Insert(0, upright + sideways);
            return wishes.Select(ExportedLevel.CodeOf)
                .Where(action => Runtime.IsPermitted(world, agent, action))
                .DefaultIfEmpty(Runtime.Stay)
                .First();
        }

#if ENABLE_INPUT_SYSTEM && XOLEMAS_INPUT_SYSTEM
        static bool IsDown(int key) => Keyboard.current?[Keys[key]].isPressed ?? false;
#elif ENABLE_LEGACY_INPUT_MANAGER
        static bool IsDown(int key) => UnityEngine.Input.GetKey(Keys[key]);
#else
        static bool IsDown(int key) => false;
#endif
    }
}
