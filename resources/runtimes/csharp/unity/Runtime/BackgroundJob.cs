#nullable enable
using System;
using System.Diagnostics;
using System.Threading.Tasks;

namespace Xolemas
{
    /// <summary>The time that a frame has for the team.</summary>
    readonly struct Deadline
    {
        readonly long end;

        public Deadline(float milliseconds) =>
            end = Stopwatch.GetTimestamp() + (long)(milliseconds / 1000.0 * Stopwatch.Frequency);

        public double MillisecondsLeft =>
            Math.Max(end - Stopwatch.GetTimestamp(), 0) * 1000.0 / Stopwatch.Frequency;

        public bool HasPassed => MillisecondsLeft == 0;
    }

    /// <summary>Work on another thread. It must not touch Unity's objects.</summary>
    sealed class BackgroundJob
    {
        readonly Task task;

        public BackgroundJob(Action work)
        {
#if UNITY_WEBGL && !UNITY_EDITOR
            // A browser gives scripts no threads.
            task = new Task(work);
            task.RunSynchronously();
#else
            task = Task.Run(work);
#endif
        }

        /// <summary>Waits until a deadline at most, and throws what the work threw.</summary>
        public bool HasFinished(Deadline deadline)
        {
            // Unlike Wait, this never runs the work on the calling thread.
            int milliseconds = (int)Math.Round(deadline.MillisecondsLeft);
            if (!task.IsCompleted) ((IAsyncResult)task).AsyncWaitHandle.WaitOne(milliseconds);
            if (!task.IsCompleted) return false;
            task.GetAwaiter().GetResult();
            return true;
        }
    }
}
