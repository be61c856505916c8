#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Xolemas
{
    /// <summary>How a scene was before a game, so that a restart can put it back.</summary>
    sealed class StartState
    {
        readonly List<(Transform Place, Vector3 Position, Quaternion Rotation)> poses = new();
        readonly List<GameObject> hidden = new();

        public void Remember(IEnumerable<Character> characters)
        {
            foreach (var character in characters)
            {
                var place = character.Object.transform;
                poses.Add((place, place.localPosition, place.localRotation));
            }
        }

        public void Hide(GameObject one)
        {
            if (one.activeSelf) hidden.Add(one);
            one.SetActive(false);
        }

        public void Restore()
        {
            foreach (var (place, position, rotation) in poses)
                if (place != null)
                    (place.localPosition, place.localRotation) = (position, rotation);
            foreach (var one in hidden)
                if (one != null) one.SetActive(true);
            poses.Clear();
            hidden.Clear();
        }
    }
}
