"""Fine-tune a language model with TRL's GRPO, on the positions of a pack.

Each position is one prompt. The model answers it several times, each answer is played out against the panel,
and the better answers are reinforced. It needs the extra `finetune`. See docs/fine-tuning.md.
"""

import argparse
from functools import lru_cache

import torch
from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import GRPOConfig, GRPOTrainer

from mafiazoo.evals.chat import chat_env

SCORES = ("deception", "persuasion", "deduction")


def make_trainer(args):
    # Without re-asks, one reply ends a position.
    settings = {"reasks": 0} | ({"templates": args.templates} if args.templates else {})
    game = chat_env(positions=args.positions, side=args.side, panel=args.panel, settings=settings)
    numbers = range(min(len(game), args.prompts))
    prompts = Dataset.from_list(
        [{"prompt": game.reset(number).messages, "position": number} for number in numbers]
    )

    tokenizer = AutoTokenizer.from_pretrained(args.model, padding_side="left")

    @lru_cache(maxsize=4096)
    def rewards(position, reply, cut_off):
        game.reset(position)
        return game.step(reply, cut_off=cut_off).rewards

    def part(name, *keys):
        """One of TRL's reward functions, which it logs by name."""

        def reward(completions, completion_ids, position, **_):
            replies = [completion[0]["content"] for completion in completions]
            ends = tokenizer.eos_token_id, tokenizer.pad_token_id
            parts = map(rewards, position, replies, [tokens[-1] not in ends for tokens in completion_ids])
            return [sum(found.get(key, 0.0) for key in keys) for found in parts]

        reward.__name__ = name
        return reward

    model = AutoModelForCausalLM.from_pretrained(args.model, dtype=torch.float32)
    if args.layers:
        model.requires_grad_(False)
        model.model.layers[-args.layers :].requires_grad_(True)
    gpu = torch.cuda.is_available()
    config = GRPOConfig(
        output_dir=args.out,
        max_steps=args.steps,
        num_generations=args.rollouts,
        per_device_train_batch_size=args.rollouts,
        max_completion_length=args.tokens,
        learning_rate=args.learning_rate,
        use_cpu=not gpu,
        bf16=gpu,
        gradient_checkpointing=gpu,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
        seed=args.seed,
    )
    return GRPOTrainer(
        model=model,
        processing_class=tokenizer,
        reward_funcs=[part("format", "format"), part("score", *SCORES)],
        args=config,
        train_dataset=prompts,
    )


def parse(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", help="a pack's file or name")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--side", help="only the positions of this side")
    parser.add_argument("--panel", help="the bot in the other seats; by default that of `eval`")
    parser.add_argument("--templates", help="a folder of templates in place of the usual prompts")
    parser.add_argument("--prompts", type=int, default=1000, help="the most positions to use")
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--rollouts", type=int, default=8, help="replies to each prompt")
    parser.add_argument("--tokens", type=int, default=256, help="the longest reply")
    parser.add_argument("--layers", type=int, default=0, help="train only the last so many layers")
    parser.add_argument("--learning-rate", type=float, default=1e-5)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", default="runs/grpo")
    return parser.parse_args(arguments)


if __name__ == "__main__":
    trainer = make_trainer(parse())
    trainer.train()
    trainer.save_model()
